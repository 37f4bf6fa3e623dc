package io.promptrank.record.file;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Works on several items at once, and delivers the results in the items' order. Reading has a
 * thread of its own, so a result never waits for input that is slow to come.
 */
public record InOrder<T, R>(int threads, Function<T, R> work) {
  /** Gives items until it gives null. */
  public interface Source<T> {
    @Nullable T next() throws IOException;
  }

  /** Enough that one long document seldom leaves the other cores idle. */
  static final int AHEAD_PER_THREAD = 4;

  /**
   * Delivers, on the calling thread, the results of the first {@code limit} items. A failure to
   * read or to work is thrown in its turn. No work is under way once this returns or throws.
   */
  public void run(Source<T> source, long limit, Consumer<R> deliver)
      throws IOException, InterruptedException {
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    BlockingQueue<Future<Optional<R>>> results =
        new ArrayBlockingQueue<>(threads * AHEAD_PER_THREAD);
    Thread reader = new Thread(() -> read(source, limit, workers, results), "promptrank-reader");
    // A read from standard input cannot be interrupted.
    reader.setDaemon(true);
    reader.start();
    try {
      for (Optional<R> r = await(results.take()); r.isPresent(); r = await(results.take())) {
        deliver.accept(r.get());
      }
    } finally {
      reader.interrupt();
      workers.shutdownNow();
      workers.awaitTermination(Long.MAX_VALUE, TimeUnit.SECONDS);
    }
  }

  private void read(
      Source<T> source,
      long limit,
      ExecutorService workers,
      BlockingQueue<Future<Optional<R>>> results) {
    try {
      try {
        for (long count = 0; count < limit; count++) {
          T item = source.next();
          if (item == null) {
            break;
          }
          results.put(workers.submit(() -> Optional.of(work.apply(item))));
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
