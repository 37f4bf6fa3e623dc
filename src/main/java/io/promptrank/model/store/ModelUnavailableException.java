package io.promptrank.model.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A model cannot be had, and asking again will not help. The message is one line for the user. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
public class ModelUnavailableException extends IOException {
  /** The cache lacks a file, and downloads are forbidden. */
  public static final class NotCached extends ModelUnavailableException {
    NotCached(String format, @Nullable Object... arguments) {
      super(format, arguments);
    }
  }

  /** The model is there, and lacks a file. */
  static final class MissingFile extends ModelUnavailableException {
    MissingFile(String format, @Nullable Object... arguments) {
      super(format, arguments);
    }
  }

  public ModelUnavailableException(String format, @Nullable Object... arguments) {
    super(String.format(format, arguments).replaceAll("\\p{Cntrl}+", " "));
  }

  /** The same failure, for a model that another option than {@code --model} names. */
  public ModelUnavailableException forOption(String option) {
    String message =
        String.valueOf(getMessage())
            .replace("--model", option)
            .replace("google-t5/t5-base", SpanWeights.BASE);
    return this instanceof NotCached
        ? this
        : new ModelUnavailableException("%s", message).causedBy(this);
  }

  ModelUnavailableException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }
}
