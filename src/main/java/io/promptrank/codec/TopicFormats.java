package io.promptrank.codec;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.avro.EventAvro;
import io.promptrank.avro.Frames;
import org.jspecify.annotations.Nullable;

/**
 * How a service reads and writes its records.
 *
 * @param avro null to write JSON
 * @param keyedById whether an output's key is its document's id, not its input's key
 */
public record TopicFormats(
    InputSettings input,
    Frames frames,
    OutputSettings output,
    @Nullable EventAvro avro,
    boolean keyedById) {
  public static TopicFormats defaults() {
    return new TopicFormats(
        InputSettings.DEFAULT, Frames.builtIn(), OutputSettings.DEFAULT, null, false);
  }

  public byte[] value(JsonNode record) {
    return avro == null ? Json.bytes(record) : avro.write(record);
  }
}
