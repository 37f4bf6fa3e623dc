package io.promptrank.stream;

import java.time.Duration;

/** Replaces the timestamps that would stop the stream with the current time. */
final class Timestamps {
  // Brokers refuse an hour. The rest allows for a difference between their clock and ours.
  private static final long MAX_AHEAD_MS = Duration.ofMinutes(55).toMillis();

  private Timestamps() {}

  /** For reading: Kafka Streams fails on a negative timestamp, outside every handler. */
  static long orNow(long timestamp) {
    return timestamp < 0 ? System.currentTimeMillis() : timestamp;
  }

  /** For writing. */
  static long writable(long timestamp) {
    long now = System.currentTimeMillis();
    return timestamp > now + MAX_AHEAD_MS ? now : timestamp;
  }
}
