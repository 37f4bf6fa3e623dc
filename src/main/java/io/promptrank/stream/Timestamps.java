package io.promptrank.stream;

import java.time.Duration;

/** Replaces the timestamps that would stop the stream with the current time. */
final class Timestamps {
  // For the wait until a record is sent, and a difference between the broker's clock and ours.
  private static final long MARGIN_MS = Duration.ofMinutes(5).toMillis();

  private Timestamps() {}

  /** For reading: Kafka Streams fails on a negative timestamp, outside every handler. */
  static long orNow(long timestamp) {
    return timestamp < 0 ? System.currentTimeMillis() : timestamp;
  }

  /** For writing: a topic refuses one that is too far from its own time. */
  static long writable(long timestamp, Sink sink) {
    long now = System.currentTimeMillis();
    return timestamp - now > within(sink.maxAhead()) || now - timestamp > within(sink.maxAge())
        ? now
        : timestamp;
  }

  private static long within(Duration limit) {
    return limit.toMillis() - Math.min(MARGIN_MS, limit.toMillis() / 2);
  }
}
