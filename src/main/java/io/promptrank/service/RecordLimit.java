package io.promptrank.service;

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

  public RecordLimit {
    if (bytes < 1 || bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "--max-record-bytes is " + bytes + "; it must be 1 to " + MAX_BYTES);
    }
  }

  /** The limit for a broker, a topic or a producer. */
  int batchBytes() {
    return bytes + HEADROOM;
  }
}
