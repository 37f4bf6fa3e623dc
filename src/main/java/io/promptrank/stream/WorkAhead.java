package io.promptrank.stream;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.promptrank.extract.Cores;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Works on polled records before the processor reaches them, so that one partition can use every
 * core. It is only a cache: an outcome that is missing from it is made when it is asked for.
 * Streams finishes a poll before the next, so it holds one poll for each stream thread.
 */
final class WorkAhead implements AutoCloseable {
  private final Function<TopicRecord, Delivery> work;
  private final ExecutorService workers;

  /** Many more than there are cores, so that the models find several documents to take together. */
  private final ExecutorService forSmall;

  private final int threads;
  private final Map<Position, Future<Delivery>> begun = new HashMap<>();
  private final Set<Integer> held = new HashSet<>();

  /** Work shares it, unless it must run alone. */
  private final ReadWriteLock room = new ReentrantReadWriteLock(true);

  WorkAhead(Function<TopicRecord, Delivery> work, int threads) {
    this.work = work;
    this.threads = threads;
    AtomicInteger count = new AtomicInteger();
    ThreadFactory named = task -> new Thread(task, "promptrank-worker-" + count.incrementAndGet());
    this.workers = Executors.newFixedThreadPool(threads, named);
    this.forSmall = Executors.newFixedThreadPool(Cores.inFlight(threads), named);
  }

  int threads() {
    return threads;
  }

  /** Begins on none of a partition's records, until {@link #release}. */
  synchronized void hold(int partition) {
    held.add(partition);
    forget(partition);
  }

  synchronized void release(int partition) {
    held.remove(partition);
  }

  synchronized void offer(TopicRecord input) {
    Future<Delivery> stale = take(input.position());
    if (stale != null) {
      stale.cancel(false);
    }
    if (!workers.isShutdown() && !held.contains(input.position().partition())) {
      begun.put(input.position(), begin(input));
    }
  }

  /** Waits for this record's outcome. A failure of the work is thrown here, in its turn. */
  Delivery await(TopicRecord input) {
    Future<Delivery> outcome = take(input.position());
    return await(input.position(), outcome != null ? outcome : begin(input), () -> {});
  }

  /** Runs a task for a record while no other runs, and {@code meanwhile} here, every second. */
  <T> T alone(Position position, Supplier<T> task, Runnable meanwhile) {
    return await(position, begin(workers, room.writeLock(), task), meanwhile);
  }

  /** On the calling thread. */
  Delivery work(TopicRecord input) {
    return work.apply(input);
  }

  private static <T> T await(Position position, Future<T> outcome, Runnable meanwhile) {
    while (true) {
      try {
        return outcome.get(1, TimeUnit.SECONDS);
      } catch (TimeoutException e) {
        meanwhile.run();
      } catch (ExecutionException e) {
        throw new UnprocessedRecordException(position, e);
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      }
    }
  }

  /** Drops the work on a partition that has gone to another owner, or will be read again. */
  synchronized void forget(int partition) {
    Predicate<Position> gone = position -> position.partition() == partition;
    Maps.filterKeys(begun, gone::test).values().forEach(outcome -> outcome.cancel(false));
    begun.keySet().removeIf(gone);
  }

  private Future<Delivery> begin(TopicRecord input) {
    return begin(
        input.size() <= Cores.SMALL_BYTES ? forSmall : workers, room.readLock(), () -> work(input));
  }

  private static <T> Future<T> begin(ExecutorService pool, Lock lock, Supplier<T> task) {
    return pool.submit(
        () -> {
          lock.lockInterruptibly();
          try {
            return task.get();
          } finally {
            lock.unlock();
          }
        });
  }

  private synchronized @Nullable Future<Delivery> take(Position position) {
    return begun.remove(position);
  }

  /** Interrupts the work. Whoever waits for an outcome, now or later, gets an exception. */
  synchronized void abandon() {
    for (Runnable waiting : Iterables.concat(workers.shutdownNow(), forSmall.shutdownNow())) {
      ((Future<?>) waiting).cancel(false);
    }
  }

  /** Returns when no worker is inside the model, which must not be closed under one. */
  @Override
  public void close() {
    abandon();
    try {
      workers.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
      forSmall.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
