package io.promptrank.stream;

import org.apache.kafka.streams.StreamsConfig;

/** How often an input's outcome is written when the service fails and starts again. */
public enum Guarantee {
  /** Once, for consumers with {@code isolation.level=read_committed}. Uses transactions. */
  EXACTLY_ONCE,
  /** Once or more. */
  AT_LEAST_ONCE;

  String property() {
    return this == EXACTLY_ONCE ? StreamsConfig.EXACTLY_ONCE_V2 : StreamsConfig.AT_LEAST_ONCE;
  }
}
