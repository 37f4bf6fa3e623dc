package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.record.avro.EventAvro;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * How records are read, and their events written.
 *
 * @param avro null to write JSON
 * @param keyedById whether an output's key is its document's id, not its input's key
 */
public record RecordFormats(
    InputSettings input,
    Frames frames,
    OutputSettings output,
    @Nullable EventAvro avro,
    boolean keyedById) {
  /** With no registry, and with events in JSON. */
  public static RecordFormats of(InputSettings input, OutputSettings output) {
    return new RecordFormats(input, new Frames(), output, null, false);
  }

  public byte[] value(JsonNode record) {
    return avro == null ? Json.bytes(record) : avro.write(record);
  }
}
