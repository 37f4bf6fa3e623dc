package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.record.input.Characters;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.json.Json;
import io.promptrank.record.protobuf.ProtoFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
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

  private static final String NEEDS_REGISTRY =
      "binary data that seems to name a schema in a registry. Give --schema-registry.";
  private static final String NEEDS_APICURIO =
      "its headers name a schema in Apicurio. Give --schema-registry, with the path /apis/ccompat/v7.";

  private final @Nullable Registry registry;
  private final Map<Long, Schema> local;
  private final Predicate<String> needed;

  /** With no registry, and our own schemas alone. */
  public Frames() {
    this(null, Map.of(), field -> true);
  }

  /** {@code files} hold the schemas of single-object records, beside our own. */
  public Frames(@Nullable Registry registry, List<Path> files) throws IOException {
    this(registry, LocalSchemas.byFingerprint(files), field -> true);
  }

  private Frames(@Nullable Registry registry, Map<Long, Schema> local, Predicate<String> needed) {
    this.registry = registry;
    this.local = local;
    this.needed = needed;
  }

  /** These refuse an encrypted text or title, and no longer any other encrypted field. */
  public Frames reading(FieldPaths paths) {
    List<String> names = paths.ofDocument().map(Encryption::lastName).toList();
    return new Frames(registry, local, field -> names.stream().anyMatch(field::equalsIgnoreCase));
  }

  /**
   * The header that names a value's schema, for {@link #open}. {@code headers} gives the last of a
   * name.
   */
  public static byte @Nullable [] ofValue(Function<String, byte @Nullable []> headers) {
    byte[] own = headers.apply(VALUE_HEADER);
    return own != null ? own : ApicurioHeaders.joined(headers, "value");
  }

  /** Likewise for a key. */
  public static byte @Nullable [] ofKey(Function<String, byte @Nullable []> headers) {
    byte[] own = headers.apply(KEY_HEADER);
    return own != null ? own : ApicurioHeaders.joined(headers, "key");
  }

  public Optional<Registry> registry() {
    return Optional.ofNullable(registry);
  }

  /** For a record whose topic is not known. */
  public Optional<JsonNode> open(byte[] bytes, byte @Nullable [] header) {
    return open(bytes, header, null);
  }

  /**
   * The value in a frame, whether Avro, Protobuf or JSON. Empty if the bytes have no frame.
   *
   * @param header the last header that names their schema, if any; it wins over a prefix
   * @param subject their topic's name and {@code -key} or {@code -value}
   */
  public Optional<JsonNode> open(byte[] bytes, byte @Nullable [] header, @Nullable String subject) {
    if (header != null) {
      return Optional.of(
          ApicurioHeaders.in(header)
              .map(named -> inApicurio(named, bytes))
              .orElseGet(() -> byHeader(ByteBuffer.wrap(header), bytes, subject)));
    }
    if (bytes.length >= ID_BYTES && bytes[0] == BY_ID) {
      return Optional.of(byPrefix(bytes, subject));
    }
    if (bytes.length >= SINGLE_OBJECT_BYTES && ByteBuffer.wrap(bytes).getShort() == SINGLE_OBJECT) {
      return Optional.of(singleObject(bytes));
    }
    return Optional.empty();
  }

  private JsonNode byHeader(ByteBuffer header, byte[] bytes, @Nullable String subject) {
    String name = takeName(header);
    return registry == null
        ? unaided(bytes, 0, NEEDS_REGISTRY)
        : read(
            registry.find(name, subject),
            bytes,
            0,
            file -> file.read(header, ByteBuffer.wrap(bytes)));
  }

  private JsonNode byPrefix(byte[] bytes, @Nullable String subject) {
    ByteBuffer rest = ByteBuffer.wrap(bytes);
    String name = takeName(rest);
    if (registry == null) {
      return unaided(bytes, ID_BYTES, NEEDS_REGISTRY);
    }
    // Apicurio 2 writes ids of eight bytes, and has no id 0.
    WriterSchema schema =
        registry.isApicurio() && name.equals("ids/0") && rest.remaining() >= Integer.BYTES
            ? registry.findInApicurio("globalIds/" + Integer.toUnsignedLong(rest.getInt()))
            : registry.find(name, subject);
    return read(schema, bytes, rest.position(), file -> file.read(rest));
  }

  private JsonNode inApicurio(ApicurioHeaders named, byte[] bytes) {
    return registry == null || !registry.isApicurio()
        ? unaided(bytes, 0, NEEDS_APICURIO)
        : read(
            registry.findInApicurio(named.schema()),
            bytes,
            0,
            file -> file.read(named.message(), ByteBuffer.wrap(bytes)));
  }

  /** Each framing has its own way to name one of a Protobuf file's messages. */
  private JsonNode read(
      WriterSchema schema, byte[] bytes, int start, Function<ProtoFile, JsonNode> message) {
    schema.encryption().requireClear(needed);
    Schema avro = schema.avro();
    ProtoFile file = schema.protobuf();
    if (avro != null) {
      return AvroTree.read(avro, bytes, start);
    }
    return file != null ? message.apply(file) : Json.parse(Characters.of(bytes, start, UTF_8));
  }

  /** JSON needs no schema. */
  private static JsonNode unaided(byte[] bytes, int start, String otherwise) {
    if (bytes.length > start + 1
        && bytes[start] == '{'
        && "\" \r\n".indexOf(bytes[start + 1]) >= 0) {
      return Json.parse(Characters.of(bytes, start, UTF_8));
    }
    throw Faults.unknownSchema(otherwise);
  }

  private static String takeName(ByteBuffer frame) {
    int kind = frame.hasRemaining() ? frame.get() : -1;
    if (kind == BY_ID && frame.limit() >= ID_BYTES) {
      int id = frame.getInt();
      if (id >= 0) {
        return "ids/" + id;
      }
    } else if (kind == BY_GUID && frame.limit() >= GUID_BYTES) {
      return "guids/" + new UUID(frame.getLong(), frame.getLong());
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
