package io.promptrank.record.file;

import io.promptrank.extract.Cores;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Works on several items at once, and delivers the results in the items' order. Reading has a
 * thread of its own, so a result never waits for input that is slow to come.
 *
 * @param small the items of which many more than {@code threads} may be in flight
 */
public record InOrder<T, R>(int threads, Predicate<T> small, Function<T, R> work) {
  public InOrder(int threads, Function<T, R> work) {
    this(threads, item -> false, work);
  }

  private record Result<R>(R value, int room) {}

  /** Gives items until it gives null. */
  public interface Source<T> {
    @Nullable T next() throws IOException;
  }

  /** Enough that one long document seldom leaves the other cores idle. */
  static final int AHEAD_PER_THREAD = 4;

  /** A large item takes the room of so many small ones. */
  private static final int LARGE = 4;

  /**
   * Delivers, on the calling thread, the results of the first {@code limit} items. A failure to
   * read or to work is thrown in its turn. No work is under way once this returns or throws.
   */
  public void run(Source<T> source, long limit, Consumer<R> deliver)
      throws IOException, InterruptedException {
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    ExecutorService forSmall = Executors.newFixedThreadPool(Cores.inFlight(threads));
    Semaphore room = new Semaphore(threads * AHEAD_PER_THREAD * LARGE);
    BlockingQueue<Future<Optional<Result<R>>>> results = new LinkedBlockingQueue<>();
    Consumer<T> begin =
        item -> {
          int taken = roomFor(item);
          results.add(
              (taken == LARGE ? workers : forSmall)
                  .submit(() -> Optional.of(new Result<>(work.apply(item), taken))));
        };
    Thread reader =
        new Thread(() -> read(source, limit, room, begin, results), "promptrank-reader");
    // A read from standard input cannot be interrupted.
    reader.setDaemon(true);
    reader.start();
    try {
      for (var r = await(results.take()); r.isPresent(); r = await(results.take())) {
        deliver.accept(r.get().value());
        room.release(r.get().room());
      }
    } finally {
      reader.interrupt();
      workers.shutdownNow();
      forSmall.shutdownNow();
      forSmall.awaitTermination(Long.MAX_VALUE, TimeUnit.SECONDS);
      workers.awaitTermination(Long.MAX_VALUE, TimeUnit.SECONDS);
    }
  }

  private int roomFor(T item) {
    return small.test(item) ? 1 : LARGE;
  }

  private void read(
      Source<T> source,
      long limit,
      Semaphore room,
      Consumer<T> begin,
      BlockingQueue<Future<Optional<Result<R>>>> results) {
    try {
      try {
        for (long count = 0; count < limit; count++) {
          T item = source.next();
          if (item == null) {
            break;
          }
          room.acquire(roomFor(item));
          begin.accept(item);
        }
        results.put(CompletableFuture.completedFuture(Optional.empty()));
      } catch (IOException | RuntimeException | Error e) {
        results.put(CompletableFuture.failedFuture(e));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static <V> V await(Future<V> result) throws IOException, InterruptedException {
    try {
      return result.get();
    } catch (ExecutionException e) {
      // The work throws nothing checked, and the source an IOException at most.
      throw ExceptionUtils.<RuntimeException>asRuntimeException(e.getCause());
    }
  }
}
