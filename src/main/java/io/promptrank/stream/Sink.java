package io.promptrank.stream;

import java.time.Duration;

/**
 * A topic that the topology writes to.
 *
 * @param maxBytes the largest record that the topic takes: its {@code max.message.bytes} or less
 * @param maxAge how old a timestamp it takes: its {@code message.timestamp.before.max.ms}
 * @param maxAhead likewise its {@code message.timestamp.after.max.ms}
 */
public record Sink(String topic, int maxBytes, Duration maxAge, Duration maxAhead) {
  /** Room for the headers of a dead letter that has nothing else left. */
  private static final int MIN_BYTES = 4096;

  // For the wait until a record is sent, and a difference between the broker's clock and ours.
  private static final long MARGIN_MS = Duration.ofMinutes(5).toMillis();

  /** Throws {@link IllegalArgumentException} if {@code maxBytes} is under 4096. */
  public Sink {
    if (maxBytes < MIN_BYTES) {
      throw new IllegalArgumentException(
          "Topic \"%s\" takes records of %d bytes. Raise its max.message.bytes to %d or more."
              .formatted(topic, maxBytes, MIN_BYTES));
    }
  }

  /** For a topic with Kafka's defaults for timestamps. */
  public Sink(String topic, int maxBytes) {
    this(topic, maxBytes, Duration.ofMillis(Long.MAX_VALUE), Duration.ofHours(1));
  }

  /** The time now in place of a timestamp that the topic would refuse. */
  long writable(long timestamp) {
    long now = System.currentTimeMillis();
    return timestamp - now > within(maxAhead) || now - timestamp > within(maxAge) ? now : timestamp;
  }

  private static long within(Duration limit) {
    return limit.toMillis() - Math.min(MARGIN_MS, limit.toMillis() / 2);
  }
}
