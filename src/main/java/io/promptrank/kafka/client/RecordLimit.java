package io.promptrank.kafka.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * The largest value that is read as a document, and the Kafka limits that follow from it.
 *
 * @param bytes the size of that value
 */
public record RecordLimit(int bytes) {
  public static final RecordLimit DEFAULT = new RecordLimit(16 << 20);

  private static final int MAX_BYTES = 512 << 20;

  // Kafka's limits count the key, the headers and the framing as well as the value.
  private static final int HEADROOM = 64 << 10;

  // Upper bounds on what Kafka's record format adds: a batch's header with one record's, and a
  // header's two lengths.
  private static final int RECORD_FRAMING = 128;
  private static final int HEADER_FRAMING = 10;

  public RecordLimit {
    if (bytes < 1 || bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "--max-record-bytes is " + bytes + "; it must be 1 to " + MAX_BYTES);
    }
  }

  /** The limit for a broker, a topic or a producer. */
  public int batchBytes() {
    return bytes + HEADROOM;
  }

  /** No less than what a record counts for against such a limit. */
  public static long sizeOf(
      byte @Nullable [] key, byte @Nullable [] value, Iterable<Header> headers) {
    long size = RECORD_FRAMING + length(key) + length(value);
    for (Header header : headers) {
      size += HEADER_FRAMING + length(header.key().getBytes(UTF_8)) + length(header.value());
    }
    return size;
  }

  private static long length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
