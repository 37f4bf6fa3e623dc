package io.promptrank.topic;

import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/**
 * What a dead letter's headers say. Their names and values are a stored format: add to them, and
 * never change them.
 *
 * @param place where the letter is
 * @param source where its input is
 * @param timestamp its input's
 * @param omitted whether its value, and perhaps its key and headers, are only in the input
 */
public record Letter(
    Position place, Position source, long timestamp, String code, String message, boolean omitted) {
  public static final String STREAMS = "__streams.errors.";
  public static final String ERROR = "promptrank.error";
  public static final String TIMESTAMP = "promptrank.timestamp";
  public static final String PAYLOAD_OMITTED = "promptrank.payload_omitted";

  /** Empty for a record that is no dead letter of ours. */
  public static Optional<Letter> of(ConsumerRecord<?, ?> record) {
    Iterable<Header> headers = record.headers();
    String code = HeaderText.of(headers, ERROR);
    long partition = HeaderText.number(headers, STREAMS + "partition");
    long offset = HeaderText.number(headers, STREAMS + "offset");
    long timestamp = HeaderText.number(headers, TIMESTAMP);
    if (code.isEmpty()
        || partition < 0
        || partition > Integer.MAX_VALUE
        || offset < 0
        || timestamp < 0) {
      return Optional.empty();
    }
    Position source =
        new Position(HeaderText.of(headers, STREAMS + "topic"), (int) partition, offset);
    boolean omitted = HeaderText.of(headers, PAYLOAD_OMITTED).equals("true");
    return Optional.of(
        new Letter(
            Position.of(record),
            source,
            timestamp,
            code,
            HeaderText.of(headers, STREAMS + "message"),
            omitted));
  }

  /**
   * Whether a header tells of a fault or a retry, and so is not to be passed on with its record.
   */
  public static boolean isBookkeeping(Header header) {
    String name = header.key();
    return name.startsWith(STREAMS)
        || name.startsWith(Retry.PREFIX)
        || name.equals(ERROR)
        || name.equals(TIMESTAMP)
        || name.equals(PAYLOAD_OMITTED);
  }
}
