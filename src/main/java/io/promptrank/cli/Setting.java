package io.promptrank.cli;

/**
 * One value for an option.
 *
 * @param option its flag, such as {@code --top-k}
 * @param origin the variable or the file that it is from, for a person to read
 */
record Setting(String option, String value, Level level, String origin) {
  /** A later one wins. */
  enum Level {
    FILE,
    ENVIRONMENT,
    FLAG
  }

  /** Without the value, which may be a secret. */
  @Override
  public String toString() {
    return option + " from " + origin;
  }
}
