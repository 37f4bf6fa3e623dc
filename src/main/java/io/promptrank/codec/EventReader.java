package io.promptrank.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.avro.Frames;
import org.jspecify.annotations.Nullable;

/** Reads back what a service wrote: an event in JSON or Avro, or a row with an event in a field. */
public final class EventReader {
  /** An event, and the whole record that it was in. */
  public record Read(Event event, JsonNode record) {}

  private final Frames frames;
  private final String enrichField;

  public EventReader(Frames frames, String enrichField) {
    this.frames = frames;
    this.enrichField = enrichField;
  }

  /**
   * {@code header} is the one that names the value's schema.
   *
   * @throws InvalidDocumentException if the value has no event
   */
  public Read read(byte[] value, byte @Nullable [] header) {
    JsonNode record =
        frames.open(value, header).orElse(null) instanceof Frames.Payload.Avro avro
            ? avro.value()
            : Json.parseObject(new String(value, UTF_8));
    return new Read(
        EventJson.read(record.has(enrichField) ? record.path(enrichField) : record), record);
  }
}
