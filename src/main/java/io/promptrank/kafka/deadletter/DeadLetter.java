package io.promptrank.kafka.deadletter;

import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import java.util.Optional;
import java.util.Set;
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
public record DeadLetter(
    Position place, Position source, long timestamp, String code, String message, boolean omitted) {
  /** The code of a record that does harm, whatever it says. */
  public static final String POISON = "poison";

  static final String STREAMS = "__streams.errors.";
  static final String ERROR = "promptrank.error";
  static final String TIMESTAMP = "promptrank.timestamp";
  static final String PAYLOAD_OMITTED = "promptrank.payload_omitted";

  /** Empty for a record that is no dead letter of ours. */
  static Optional<DeadLetter> of(TopicRecord record) {
    String code = record.text(ERROR);
    long partition = record.number(STREAMS + "partition");
    long offset = record.number(STREAMS + "offset");
    long timestamp = record.number(TIMESTAMP);
    if (code.isEmpty()
        || partition < 0
        || partition > Integer.MAX_VALUE
        || offset < 0
        || timestamp < 0) {
      return Optional.empty();
    }
    Position source = new Position(record.text(STREAMS + "topic"), (int) partition, offset);
    String message = record.text(STREAMS + "message");
    boolean omitted = record.text(PAYLOAD_OMITTED).equals("true");
    return Optional.of(
        new DeadLetter(record.position(), source, timestamp, code, message, omitted));
  }

  /** Whether a header tells of a fault or a retry, and so is not passed on with its record. */
  public static boolean isBookkeeping(Header header) {
    String name = header.key();
    return name.startsWith(STREAMS)
        || name.startsWith(Retry.PREFIX)
        || Set.of(ERROR, TIMESTAMP, PAYLOAD_OMITTED, TopicRecord.OVERSIZE).contains(name);
  }
}
