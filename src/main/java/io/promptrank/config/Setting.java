package io.promptrank.config;

/**
 * One value for an option.
 *
 * @param option its flag, such as {@code --top-k}
 * @param origin the variable or the file that it is from, for a person to read
 */
public record Setting(String option, String value, Level level, String origin) {
  /** A later one wins. */
  public enum Level {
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
