package io.promptrank.stream;

import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.event.ExtractionJson;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/**
 * An {@link Extraction} as JSON in UTF-8, for topics and state stores. It is thread-safe, needs no
 * configuration, and keeps null as null.
 *
 * <p>The fields are those of the service's event, less {@code id}, {@code metadata} and {@code
 * source}. It reads such events too, if they were written with {@code --offset-unit utf16}. Fields
 * and warnings of a later release are passed over. Any other value gives a {@link
 * SerializationException}.
 */
public final class ExtractionSerde implements Serde<Extraction> {
  /** Also for Kafka Streams, as a {@code default.value.serde}. */
  public ExtractionSerde() {}

  @Override
  public Serializer<Extraction> serializer() {
    return (topic, extraction) -> extraction == null ? null : ExtractionJson.write(extraction);
  }

  @Override
  public Deserializer<Extraction> deserializer() {
    return (topic, bytes) -> {
      try {
        return bytes == null ? null : ExtractionJson.read(bytes);
      } catch (InvalidDocumentException e) {
        throw new SerializationException(
            "A value of \"" + topic + "\" cannot be read: " + e.getMessage(), e);
      }
    };
  }
}
