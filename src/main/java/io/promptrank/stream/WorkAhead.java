package io.promptrank.stream;

import io.promptrank.topic.Position;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Works on polled records before the processor reaches them, so that one partition can use every
 * core. It is only a cache: an outcome that is missing from it is made when it is asked for.
 * Streams finishes a poll before the next, so it holds one poll for each stream thread.
 */
final class WorkAhead implements AutoCloseable {
  private final Function<Input, Outcome> work;
  private final ExecutorService workers;
  private final Map<Position, Future<Outcome>> begun = new HashMap<>();

  WorkAhead(Function<Input, Outcome> work, int threads) {
    this.work = work;
    AtomicInteger count = new AtomicInteger();
    this.workers =
        Executors.newFixedThreadPool(
            threads, task -> new Thread(task, "promptrank-worker-" + count.incrementAndGet()));
  }

  synchronized void offer(Input input) {
    Future<Outcome> stale = take(input.position());
    if (stale != null) {
      stale.cancel(false);
    }
    if (!workers.isShutdown()) {
      begun.put(input.position(), begin(input));
    }
  }

  /** Waits for this record's outcome. A failure of the work is thrown here, in its turn. */
  Outcome await(Input input) {
    Future<Outcome> outcome = take(input.position());
    try {
      return (outcome != null ? outcome : begin(input)).get();
    } catch (ExecutionException e) {
      throw new UnprocessedRecordException(input.position(), e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  /** Drops the work on a partition that has gone to another owner, or will be read again. */
  synchronized void forget(int partition) {
    var entries = begun.entrySet().iterator();
    while (entries.hasNext()) {
      var entry = entries.next();
      if (entry.getKey().partition() == partition) {
        entry.getValue().cancel(false);
        entries.remove();
      }
    }
  }

  private Future<Outcome> begin(Input input) {
    return workers.submit(() -> work.apply(input));
  }

  private synchronized @Nullable Future<Outcome> take(Position position) {
    return begun.remove(position);
  }

  /** Interrupts the work. Whoever waits for an outcome, now or later, gets an exception. */
  synchronized void abandon() {
    for (Runnable waiting : workers.shutdownNow()) {
      ((Future<?>) waiting).cancel(false);
    }
  }

  /** Returns when no worker is inside the model, which must not be closed under one. */
  @Override
  public void close() {
    abandon();
    try {
      workers.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
