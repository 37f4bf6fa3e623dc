package io.promptrank.rank;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Loads the parts of a pipeline side by side, and closes those that hold native memory. */
final class Loader implements AutoCloseable {
  @FunctionalInterface
  interface Pending<T> {
    T get() throws IOException;
  }

  @FunctionalInterface
  interface Owner<T> {
    T make(Loader loader) throws IOException;
  }

  private final List<CompletableFuture<?>> parts = new ArrayList<>();

  /** Makes the owner of a new loader. If that fails, what was loaded is closed. */
  static <T> T orClose(Owner<T> owner) throws IOException {
    Loader loader = new Loader();
    try {
      return owner.make(loader);
    } catch (IOException | RuntimeException e) {
      loader.close();
      throw e;
    }
  }

  /** Loads a part on a thread of its own. */
  <T> Pending<T> start(Pending<T> part) {
    CompletableFuture<T> future =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                return part.get();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            task -> new Thread(task, "promptrank-loader").start());
    parts.add(future);
    return () -> {
      try {
        return future.join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof UncheckedIOException failure) {
          throw failure.getCause();
        }
        throw e;
      }
    };
  }

  /** Loads a part on this thread. */
  <T> T load(Pending<T> part) throws IOException {
    T loaded = part.get();
    parts.add(CompletableFuture.completedFuture(loaded));
    return loaded;
  }

  @Override
  public void close() {
    for (CompletableFuture<?> part : parts) {
      if (part.handle((loaded, failure) -> loaded).join() instanceof AutoCloseable held) {
        try {
          held.close();
        } catch (Exception e) {
          throw new IllegalStateException("A model could not be closed.", e);
        }
      }
    }
  }
}
