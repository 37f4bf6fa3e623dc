package io.promptrank.codec;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.avro.EventAvro;
import io.promptrank.avro.Frames;
import io.promptrank.document.InvalidDocumentException;
import java.util.Optional;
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

  /**
   * The id that a key gives to a document without one.
   *
   * @throws InvalidDocumentException if it would be a guess at an output's key
   */
  public Optional<String> idOf(RecordDecoder.Key key) {
    if (key.id() == null && key.struct() && keyedById) {
      throw missingId();
    }
    return Optional.ofNullable(key.id() != null ? key.id() : key.text());
  }

  public InvalidDocumentException missingId() {
    return new InvalidDocumentException(
        "missing_id",
        "neither its value nor its key gives a field \"%s\", which --output-key id needs. Name the key's column with --id-field."
            .formatted(input.idField()));
  }
}
