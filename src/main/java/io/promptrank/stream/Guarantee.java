package io.promptrank.stream;

/** How often an input's outcome is written when the service fails and starts again. */
public enum Guarantee {
  /** Once, for consumers with {@code isolation.level=read_committed}. Uses transactions. */
  EXACTLY_ONCE,
  /** Once or more. */
  AT_LEAST_ONCE
}
