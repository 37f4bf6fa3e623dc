package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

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

  // Upper bounds on what Kafka's record format adds: a batch's header with one record's, and a
  // header's two lengths.
  private static final int RECORD_FRAMING = 128;
  private static final int HEADER_FRAMING = 10;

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

  /** Asked before forwarding, since a refused write is fatal to a transaction. */
  boolean takes(Record<byte[], byte[]> record) {
    return sizeOf(record) <= maxBytes;
  }

  static long sizeOf(Record<byte[], byte[]> record) {
    long size = RECORD_FRAMING + length(record.key()) + length(record.value());
    for (Header header : record.headers()) {
      size += HEADER_FRAMING + length(header.key().getBytes(UTF_8)) + length(header.value());
    }
    return size;
  }

  private static long length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
