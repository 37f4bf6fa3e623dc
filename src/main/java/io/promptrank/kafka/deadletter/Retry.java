package io.promptrank.kafka.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.kafka.client.TopicRecord;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * What the headers of a record on the retry topic say; a stored format too. The record is in the
 * partition with its input's number, so that one thread handles both.
 *
 * @param letter the place of the dead letter that it replays
 * @param offset its input's
 * @param timestamp its input's
 * @param checked up to this offset, the input had no newer record with its key
 * @param omitted whether its key, value and headers are to be read from the input
 */
record Retry(String letter, long offset, long timestamp, long checked, boolean omitted) {
  static final String PREFIX = "promptrank.retry.";

  public static Optional<Retry> of(TopicRecord record) {
    Retry retry =
        new Retry(
            record.text(PREFIX + "letter"),
            record.number(PREFIX + "offset"),
            record.number(PREFIX + "timestamp"),
            record.number(PREFIX + "checked"),
            record.text(PREFIX + "omitted").equals("true"));
    return retry.offset < 0 || retry.timestamp < 0 || retry.checked < 0
        ? Optional.empty()
        : Optional.of(retry);
  }

  public List<Header> headers() {
    return List.of(
        header("letter", letter),
        header("offset", offset),
        header("timestamp", timestamp),
        header("checked", checked),
        header("omitted", omitted));
  }

  private static Header header(String name, Object value) {
    return new RecordHeader(PREFIX + name, value.toString().getBytes(UTF_8));
  }
}
