package io.promptrank.cli.options;

import java.util.function.Supplier;

/** Wrong usage of a command. The message says what is wrong, and needs no full stop. */
public final class UsageException extends RuntimeException {
  public UsageException(String message) {
    super(message);
  }

  public static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new UsageException(message);
    }
  }

  /** Reports a value that its own type refuses as wrong usage. */
  public static <T> T checked(Supplier<T> fromOptions) {
    try {
      return fromOptions.get();
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  public static long positive(String flag, long value) {
    refuseIf(value < 1, flag + " is " + value + "; it must be 1 or more");
    return value;
  }
}
