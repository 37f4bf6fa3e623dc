package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.record.input.Characters;
import io.promptrank.record.input.Faults;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Opens the keys and values that name their schema: by a prefix, a header or a fingerprint. */
public final class Frames {
  public static final String VALUE_HEADER = "__value_schema_id";
  public static final String KEY_HEADER = "__key_schema_id";

  static final byte BY_ID = 0;
  static final byte BY_GUID = 1;
  static final short SINGLE_OBJECT = (short) 0xC301;
  static final int ID_BYTES = 5;
  static final int GUID_BYTES = 17;
  static final int SINGLE_OBJECT_BYTES = 10;

  private final @Nullable Registry registry;
  private final Map<Long, Schema> local;

  /** With no registry, and our own schemas alone. */
  public Frames() {
    this.registry = null;
    this.local = Map.of();
  }

  /** {@code files} hold the schemas of single-object records, beside our own. */
  public Frames(@Nullable Registry registry, List<Path> files) throws IOException {
    this.registry = registry;
    this.local = LocalSchemas.byFingerprint(files);
  }

  /**
   * The header that names a value's schema, for {@link #open}. {@code headers} gives the last of a
   * name.
   */
  public static byte @Nullable [] ofValue(Function<String, byte @Nullable []> headers) {
    return headers.apply(VALUE_HEADER);
  }

  /** Likewise for a key. */
  public static byte @Nullable [] ofKey(Function<String, byte @Nullable []> headers) {
    return headers.apply(KEY_HEADER);
  }

  public Optional<Registry> registry() {
    return Optional.ofNullable(registry);
  }

  /**
   * The value in a frame, whether Avro or JSON. Empty if the bytes have no frame.
   *
   * @param header the last header that names their schema, if any; it wins over a prefix
   */
  public Optional<JsonNode> open(byte[] bytes, byte @Nullable [] header) {
    if (header != null) {
      return Optional.of(registered(header, bytes, 0));
    }
    if (bytes.length >= ID_BYTES && bytes[0] == BY_ID) {
      return Optional.of(registered(bytes, bytes, ID_BYTES));
    }
    if (bytes.length >= SINGLE_OBJECT_BYTES && ByteBuffer.wrap(bytes).getShort() == SINGLE_OBJECT) {
      return Optional.of(singleObject(bytes));
    }
    return Optional.empty();
  }

  private JsonNode registered(byte[] name, byte[] bytes, int start) {
    String path = path(ByteBuffer.wrap(name));
    if (registry == null) {
      if (bytes.length > start + 1 && bytes[start] == '{' && bytes[start + 1] == '"') {
        return Json.parse(Characters.of(bytes, start, UTF_8));
      }
      throw Faults.unknownSchema(
          "binary data that seems to name a schema in a registry. Give --schema-registry.");
    }
    Registry.Entry entry = registry.find(path);
    Schema avro = entry.avro();
    if (avro != null) {
      return AvroTree.read(avro, bytes, start);
    }
    if (entry.type().equals("JSON")) {
      return Json.parse(Characters.of(bytes, start, UTF_8));
    }
    throw Faults.unsupported(
        "its schema is %s, which cannot be read. Publish it as Avro or JSON."
            .formatted(entry.type().equals("PROTOBUF") ? "Protobuf" : "of another kind"));
  }

  private static String path(ByteBuffer name) {
    if (name.limit() >= ID_BYTES && name.get(0) == BY_ID) {
      int id = name.getInt(1);
      if (id >= 0) {
        return "ids/" + id;
      }
    } else if (name.limit() >= GUID_BYTES && name.get(0) == BY_GUID) {
      return "guids/" + new UUID(name.getLong(1), name.getLong(1 + Long.BYTES));
    }
    throw Faults.malformed("its prefix or schema header holds neither a schema's id nor a GUID.");
  }

  private JsonNode singleObject(byte[] bytes) {
    long fingerprint = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong(Short.BYTES);
    Schema schema = local.getOrDefault(fingerprint, LocalSchemas.OWN.get(fingerprint));
    if (schema == null) {
      throw Faults.unknownSchema(
          "single-object Avro with the unknown fingerprint %016x. Give its schema with --avro-schema."
              .formatted(fingerprint));
    }
    return AvroTree.read(schema, bytes, SINGLE_OBJECT_BYTES);
  }
}
