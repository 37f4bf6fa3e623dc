package io.promptrank.model.runtime;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableSupplier;

/** A file that a native library loads on a thread of its own, beside the caller. Thread-safe. */
final class Loading<T> {
  /** For a file that was made from the model's own. */
  static final String REMAKE = "Delete its folder to have it made again.";

  private final Path file;
  private final String advice;
  private final CompletableFuture<T> loaded;

  /** {@code advice} says what to do if it cannot be loaded. */
  Loading(Path file, String advice, FailableSupplier<T, Exception> load) {
    this.file = file;
    this.advice = advice;
    this.loaded =
        CompletableFuture.supplyAsync(
            () -> Failable.get(load), task -> new Thread(task, "promptrank-loader").start());
  }

  /** Waits until it is loaded, and throws if it cannot be. */
  T await() throws IOException {
    try {
      return loaded.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      String cause = ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse("");
      throw new IOException("%s cannot be loaded (%s). %s".formatted(file, cause, advice), e);
    }
  }

  /** The same, where {@link #await} has reported any failure. */
  T get() {
    return loaded.join();
  }

  /** Waits, and frees whatever was loaded. */
  void close(Consumer<T> free) {
    loaded.handle((own, failure) -> Optional.ofNullable(own)).join().ifPresent(free);
  }
}
