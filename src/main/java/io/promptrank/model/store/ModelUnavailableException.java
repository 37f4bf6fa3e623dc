package io.promptrank.model.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A model cannot be had, and asking again will not help. The message is one line for the user. */
public @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
class ModelUnavailableException extends IOException {
  /** The model is there, and lacks a file. */
  static final class MissingFile extends ModelUnavailableException {
    MissingFile(String format, @Nullable Object... arguments) {
      super(format, arguments);
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  public ModelUnavailableException(String format, @Nullable Object... arguments) {
    super(String.format(format, arguments).replaceAll("\\p{Cntrl}+", " "));
  }

  ModelUnavailableException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }
}
