package io.promptrank.record.avro;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Writes events in Avro, in one framing. */
public final class EventAvro {
  private final byte[] prefix;
  private final byte @Nullable [] header;

  private EventAvro(byte[] prefix, byte @Nullable [] header) {
    this.prefix = prefix;
    this.header = header;
  }

  /** Registers the schema for the topic, or looks it up, if the framing needs that. */
  public static EventAvro forTopic(String topic, Framing framing, Frames frames)
      throws IOException {
    if (framing == Framing.SINGLE_OBJECT) {
      ByteBuffer prefix =
          ByteBuffer.allocate(Frames.SINGLE_OBJECT_BYTES).putShort(Frames.SINGLE_OBJECT);
      prefix
          .order(ByteOrder.LITTLE_ENDIAN)
          .putLong(SchemaNormalization.parsingFingerprint64(LocalSchemas.EVENT));
      return new EventAvro(prefix.array(), null);
    }
    Registry.Names names =
        frames.registry().orElseThrow().names(topic + "-value", LocalSchemas.EVENT);
    if (framing == Framing.PREFIX) {
      return new EventAvro(
          ByteBuffer.allocate(Frames.ID_BYTES).put(Frames.BY_ID).putInt(names.id()).array(), null);
    }
    UUID guid = names.guid();
    if (guid == null) {
      throw new IOException(
          "The schema registry gives no GUIDs, which --avro-framing header needs. Use prefix.");
    }
    ByteBuffer header = ByteBuffer.allocate(Frames.GUID_BYTES).put(Frames.BY_GUID);
    header.putLong(guid.getMostSignificantBits()).putLong(guid.getLeastSignificantBits());
    return new EventAvro(new byte[0], header.array());
  }

  /** The value of {@link Frames#VALUE_HEADER} for every event, if they need one. */
  public Optional<byte[]> header() {
    return Optional.ofNullable(header).map(byte[]::clone);
  }

  /** Takes the event as it would be written in JSON. */
  public byte[] write(JsonNode event) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(prefix);
    var writer = new GenericDatumWriter<>(LocalSchemas.EVENT);
    var encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    Failable.run(() -> writer.write(datum(LocalSchemas.EVENT, event), encoder));
    return bytes.toByteArray();
  }

  private static @Nullable Object datum(Schema schema, JsonNode value) {
    return switch (schema.getType()) {
      case RECORD -> {
        GenericRecord record = new GenericData.Record(schema);
        schema
            .getFields()
            .forEach(
                field ->
                    record.put(field.pos(), datum(field.schema(), value.required(field.name()))));
        yield record;
      }
      case ARRAY -> value.valueStream().map(item -> datum(schema.getElementType(), item)).toList();
      case MAP -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        value
            .propertyStream()
            .filter(entry -> !entry.getValue().isNull())
            .forEach(
                entry -> map.put(entry.getKey(), datum(schema.getValueType(), entry.getValue())));
        yield map;
      }
      case UNION -> value.isNull() ? null : datum(schema.getTypes().get(1), value);
      case STRING -> value.isTextual() ? value.textValue() : value.toString();
      default -> value.numberValue();
    };
  }
}
