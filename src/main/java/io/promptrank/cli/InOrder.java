package io.promptrank.cli;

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
import org.jspecify.annotations.Nullable;

/**
 * Works on several items at once, and delivers the results in the items' order. Reading has a
 * thread of its own, so a result never waits for input that is slow to come.
 */
final class InOrder<T, R> {
  /** Gives items until it gives null. */
  interface Source<T> {
    @Nullable T next() throws IOException;
  }

  /** Enough that one long document seldom leaves the other cores idle. */
  static final int AHEAD_PER_THREAD = 4;

  private final int threads;
  private final Function<T, R> work;

  InOrder(int threads, Function<T, R> work) {
    this.threads = threads;
    this.work = work;
  }

  /**
   * Delivers, on the calling thread, the results of the first {@code limit} items. A failure to
   * read or to work is thrown in its turn. No work is under way once this returns or throws.
   */
  void run(Source<T> source, long limit, Consumer<R> deliver)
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
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      } else if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      } else if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw new IllegalStateException(e);
    }
  }
}
