package io.promptrank.service;

import java.io.IOException;

/** Kafka wraps a failure in several layers, and only the innermost says what happened. */
final class Causes {
  private Causes() {}

  static Throwable root(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root;
  }

  /** The innermost cause in one line. */
  static String describe(Throwable failure) {
    Throwable root = root(failure);
    // Our own messages are whole sentences.
    if (root.getClass() == IOException.class && root.getMessage() != null) {
      return root.getMessage().replaceFirst("\\.$", "");
    }
    String kind = root.getClass().getSimpleName();
    String message = root.getMessage();
    return message == null ? kind : message.lines().findFirst().orElse("") + " (" + kind + ")";
  }
}
