package io.promptrank.record.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.json.Json;
import org.jspecify.annotations.Nullable;

/** Reads back what a service wrote: an event in JSON or Avro, or a row with an event in a field. */
public record EventReader(Frames frames, String enrichField) {
  /** An event, and the whole record that it was in. */
  public record Read(Event event, JsonNode record) {}

  /**
   * {@code header} is the one that names the value's schema.
   *
   * @throws InvalidDocumentException if the value has no event
   */
  public Read read(byte[] value, byte @Nullable [] header) {
    JsonNode record =
        frames.open(value, header).orElseGet(() -> Json.parseObject(new String(value, UTF_8)));
    return new Read(
        EventJson.read(record.has(enrichField) ? record.path(enrichField) : record), record);
  }
}
