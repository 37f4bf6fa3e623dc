package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.input.Faults;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Reads one Avro value, by its writer's schema, as a JSON tree. Avro's own reader believes every
 * length and count, so a few bytes can exhaust its heap or stack.
 */
public final class AvroTree {

  private static final int MAX_DECIMAL_BYTES = 400;
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final Decoder decoder;
  private long bytesLeft;
  private int values;

  private AvroTree(Decoder decoder, int maxBytes) {
    this.decoder = decoder;
    this.bytesLeft = maxBytes;
  }

  /** The value that fills {@code bytes} from {@code start} on. */
  static JsonNode read(Schema schema, byte[] bytes, int start) {
    BinaryDecoder decoder =
        DecoderFactory.get().binaryDecoder(bytes, start, bytes.length - start, null);
    try {
      JsonNode value = new AvroTree(decoder, bytes.length).value(schema, 0);
      if (decoder.isEnd()) {
        return value;
      }
    } catch (IOException | AvroRuntimeException e) {
      // Its message may quote the record.
      throw misfit(schema);
    }
    throw misfit(schema);
  }

  private static InvalidDocumentException misfit(Schema schema) {
    return Faults.malformed(
        "its bytes do not fit the Avro schema that it names, " + schema.getFullName() + ".");
  }

  private JsonNode value(Schema schema, int depth) throws IOException {
    if (++values > Json.MAX_VALUES) {
      throw Faults.tooLarge("Avro with more values than the limit of " + Json.MAX_VALUES + ".");
    }
    return switch (schema.getType()) {
      case RECORD -> record(schema, deeper(depth));
      case ARRAY -> array(schema.getElementType(), deeper(depth));
      case MAP -> map(schema.getValueType(), deeper(depth));
      case UNION -> value(chosen(schema.getTypes(), decoder.readIndex()), depth);
      case ENUM -> NODES.textNode(chosen(schema.getEnumSymbols(), decoder.readEnum()));
      case STRING -> NODES.textNode(string());
      case BYTES -> binary(schema, bytes(decoder.readLong()));
      case FIXED -> binary(schema, bytes(schema.getFixedSize()));
      case INT -> NODES.numberNode(decoder.readInt());
      case LONG -> NODES.numberNode(decoder.readLong());
      case FLOAT -> NODES.numberNode(decoder.readFloat());
      case DOUBLE -> NODES.numberNode(decoder.readDouble());
      case BOOLEAN -> NODES.booleanNode(decoder.readBoolean());
      case NULL -> NODES.nullNode();
    };
  }

  private static int deeper(int depth) {
    if (depth == Json.MAX_DEPTH) {
      throw Faults.tooLarge("Avro nested deeper than the limit of " + Json.MAX_DEPTH + " levels.");
    }
    return depth + 1;
  }

  private JsonNode record(Schema schema, int depth) throws IOException {
    ObjectNode record = NODES.objectNode();
    for (Schema.Field field : schema.getFields()) {
      record.set(field.name(), value(field.schema(), depth));
    }
    return record;
  }

  private JsonNode array(Schema element, int depth) throws IOException {
    ArrayNode array = NODES.arrayNode();
    for (long count = block(); count > 0; count = block()) {
      for (long i = 0; i < count; i++) {
        array.add(value(element, depth));
      }
    }
    return array;
  }

  private JsonNode map(Schema element, int depth) throws IOException {
    ObjectNode map = NODES.objectNode();
    for (long count = block(); count > 0; count = block()) {
      for (long i = 0; i < count; i++) {
        map.set(string(), value(element, depth));
      }
    }
    return map;
  }

  /** How many items follow. A negative count has the block's size after it. */
  private long block() throws IOException {
    long count = decoder.readLong();
    if (count < 0) {
      decoder.readLong();
    }
    return Math.abs(count);
  }

  private static <T> T chosen(List<T> choices, int index) throws IOException {
    if (index < 0 || index >= choices.size()) {
      throw new IOException("an index is out of range");
    }
    return choices.get(index);
  }

  private String string() throws IOException {
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(decoder.readLong()))).toString();
  }

  private byte[] bytes(long length) throws IOException {
    if (length < 0 || length > bytesLeft) {
      throw new IOException("a length is out of range");
    }
    bytesLeft -= length;
    byte[] bytes = new byte[(int) length];
    decoder.readFixed(bytes);
    return bytes;
  }

  private static JsonNode binary(Schema schema, byte[] bytes) {
    return schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
            && bytes.length > 0
            && bytes.length <= MAX_DECIMAL_BYTES
        ? new DecimalNode(new BigDecimal(new BigInteger(bytes), decimal.getScale()))
        : NODES.binaryNode(bytes);
  }
}
