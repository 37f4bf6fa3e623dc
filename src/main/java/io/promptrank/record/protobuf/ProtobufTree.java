package io.promptrank.record.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.WireFormat;
import io.promptrank.record.input.Faults;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;

/**
 * Reads one Protobuf message as a JSON tree. Google's own reader has no limit on values, and makes
 * a large object of every two bytes.
 */
final class ProtobufTree {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final CodedInputStream in;
  private int values;

  private ProtobufTree(CodedInputStream in) {
    this.in = in;
  }

  static JsonNode read(Descriptor type, ByteBuffer bytes) {
    ProtobufTree tree = new ProtobufTree(CodedInputStream.newInstance(bytes));
    try {
      return tree.finished(type, tree.merge(type, NODES.objectNode(), 1));
    } catch (IOException | DateTimeException | ArithmeticException e) {
      throw Faults.malformed(
          "its bytes do not fit the Protobuf message that it names, " + type.getFullName() + ".");
    }
  }

  /** A message may come in several parts, so nothing is filled in before all is read. */
  private ObjectNode merge(Descriptor type, ObjectNode message, int depth) throws IOException {
    if (depth > Json.MAX_DEPTH) {
      throw Faults.tooLarge(
          "Protobuf nested deeper than the limit of " + Json.MAX_DEPTH + " levels.");
    }
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      int wire = WireFormat.getTagWireType(tag);
      if (field == null || field.getType() == FieldDescriptor.Type.GROUP) {
        skip(tag);
      } else if (field.isPackable() && wire == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        addPacked(field, message.withArrayProperty(field.getName()));
      } else if (wire != field.getLiteType().getWireType()) {
        skip(tag);
      } else if (field.isRepeated()) {
        message.withArrayProperty(field.getName()).add(value(field, NODES.nullNode(), depth + 1));
      } else {
        JsonNode value = value(field, message.path(field.getName()), depth);
        OneofDescriptor choice = field.getContainingOneof();
        if (choice != null) {
          choice.getFields().forEach(other -> message.remove(other.getName()));
        }
        message.set(field.getName(), value);
      }
    }
    return message;
  }

  private void skip(int tag) throws IOException {
    if (!in.skipField(tag)) {
      throw new IOException("a group ends that never began");
    }
  }

  private void addPacked(FieldDescriptor field, ArrayNode items) throws IOException {
    int outer = in.pushLimit(in.readRawVarint32());
    while (in.getBytesUntilLimit() > 0) {
      items.add(scalar(field));
    }
    in.popLimit(outer);
  }

  private JsonNode value(FieldDescriptor field, JsonNode earlier, int depth) throws IOException {
    if (!isMessage(field)) {
      return scalar(field);
    }
    count();
    int outer = in.pushLimit(in.readRawVarint32());
    ObjectNode message = earlier instanceof ObjectNode part ? part : NODES.objectNode();
    merge(field.getMessageType(), message, depth + 1);
    in.popLimit(outer);
    return message;
  }

  private JsonNode scalar(FieldDescriptor field) throws IOException {
    return node(
        field,
        switch (field.getType()) {
          case DOUBLE -> in.readDouble();
          case FLOAT -> in.readFloat();
          case INT64, UINT64 -> in.readInt64();
          case INT32, UINT32, ENUM -> in.readInt32();
          case FIXED64, SFIXED64 -> in.readFixed64();
          case FIXED32, SFIXED32 -> in.readFixed32();
          case SINT32 -> in.readSInt32();
          case SINT64 -> in.readSInt64();
          case BOOL -> in.readBool();
          case STRING -> in.readStringRequireUtf8();
          case BYTES -> in.readBytes();
          case GROUP, MESSAGE -> throw new IllegalArgumentException("not a scalar");
        });
  }

  private JsonNode node(FieldDescriptor field, Object value) {
    count();
    return switch (field.getType()) {
      case DOUBLE -> NODES.numberNode((Double) value);
      case FLOAT -> NODES.numberNode((Float) value);
      case INT32, SINT32, SFIXED32 -> NODES.numberNode((Integer) value);
      case INT64, SINT64, SFIXED64 -> NODES.numberNode((Long) value);
      case UINT32, FIXED32 -> NODES.numberNode(Integer.toUnsignedLong((Integer) value));
      case UINT64, FIXED64 -> NODES.numberNode(new BigInteger(Long.toUnsignedString((Long) value)));
      case BOOL -> NODES.booleanNode((Boolean) value);
      case BYTES -> NODES.binaryNode(((ByteString) value).toByteArray());
      case ENUM -> symbol(field, value);
      default -> NODES.textNode((String) value);
    };
  }

  private static JsonNode symbol(FieldDescriptor field, Object value) {
    Object known = value instanceof Integer n ? field.getEnumType().findValueByNumber(n) : value;
    return known instanceof EnumValueDescriptor symbol
        ? NODES.textNode(symbol.getName())
        : NODES.numberNode((Integer) value);
  }

  /** With every field, in the schema's order. */
  private JsonNode finished(Descriptor type, JsonNode read) {
    ObjectNode message = NODES.objectNode();
    for (FieldDescriptor field : type.getFields()) {
      JsonNode value = read.path(field.getName());
      message.set(
          field.getName(),
          field.isRepeated()
              ? items(field, value)
              : value.isMissingNode() ? absent(field) : finished(field, value));
    }
    return WellKnown.plain(type.getFullName(), message);
  }

  private JsonNode finished(FieldDescriptor field, JsonNode read) {
    return isMessage(field) ? finished(field.getMessageType(), read) : read;
  }

  private JsonNode items(FieldDescriptor field, JsonNode read) {
    count();
    ArrayNode items = NODES.arrayNode();
    read.forEach(item -> items.add(finished(field, item)));
    if (!field.isMapField()) {
      return items;
    }
    ObjectNode map = NODES.objectNode();
    items.forEach(entry -> map.set(entry.path("key").asText(), entry.get("value")));
    return map;
  }

  /** A writer leaves out an empty text or a zero, unless the field can tell those from none. */
  private JsonNode absent(FieldDescriptor field) {
    if (field.hasPresence() && !field.hasDefaultValue()) {
      count();
      return NODES.nullNode();
    }
    return node(field, field.getDefaultValue());
  }

  private static boolean isMessage(FieldDescriptor field) {
    return field.getType() == FieldDescriptor.Type.MESSAGE;
  }

  private void count() {
    if (++values > Json.MAX_VALUES) {
      throw Faults.tooLarge("Protobuf with more values than the limit of " + Json.MAX_VALUES + ".");
    }
  }
}
