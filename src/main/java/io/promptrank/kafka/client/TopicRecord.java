package io.promptrank.kafka.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.InputRecord;
import io.promptrank.record.event.Event;
import io.promptrank.record.input.Faults;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A record of a topic, which any thread may read. A null value is a tombstone. */
public record TopicRecord(
    Position position,
    long timestamp,
    byte @Nullable [] key,
    byte @Nullable [] value,
    List<Header> headers) {
  /** The name of a header that is never written. */
  public static final String OVERSIZE = "promptrank.oversize";

  public static TopicRecord of(ConsumerRecord<byte[], byte[]> polled) {
    Position position = new Position(polled.topic(), polled.partition(), polled.offset());
    return new TopicRecord(
        position,
        timestampOf(polled),
        polled.key(),
        polled.value(),
        List.of(polled.headers().toArray()));
  }

  /**
   * The time now in place of a negative one, on which Kafka Streams fails outside every handler.
   */
  public static long timestampOf(ConsumerRecord<?, ?> polled) {
    return polled.timestamp() < 0 ? System.currentTimeMillis() : polled.timestamp();
  }

  public int size() {
    return value == null ? 0 : value.length;
  }

  /** The value of the last header of this name. */
  public byte @Nullable [] header(String name) {
    byte[] last = null;
    for (Header header : headers) {
      last = header.key().equals(name) ? header.value() : last;
    }
    return last;
  }

  /** A header in UTF-8; empty if there is none. */
  public String text(String name) {
    byte[] text = header(name);
    return text == null ? "" : new String(text, UTF_8);
  }

  /** A header in decimal digits; negative if there is none. */
  public long number(String name) {
    return text(name).matches("\\d{1,18}") ? Long.parseLong(text(name)) : -1;
  }

  /** Whether its key or value was too large to take from the client, and so is null here. */
  public boolean isOversize() {
    return oversize().isPresent();
  }

  private Optional<BoundedDeserializer.Oversize> oversize() {
    return headers.stream()
        .filter(BoundedDeserializer.Oversize.class::isInstance)
        .map(BoundedDeserializer.Oversize.class::cast)
        .findFirst();
  }

  /** Throws {@link InvalidDocumentException} if it {@link #isOversize}. */
  public InputRecord asInput() {
    if (isOversize()) {
      throw Faults.tooLarge(
          oversize().orElseThrow().bytes()
              + " bytes, which is over a quarter of the heap. Publish a smaller document.");
    }
    var source =
        new Event.Source(position.topic(), position.partition(), position.offset(), timestamp);
    return new InputRecord(key, value, this::header, source);
  }
}
