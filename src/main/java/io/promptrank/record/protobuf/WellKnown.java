package io.promptrank.record.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;

/** The messages that stand for a plain value. */
final class WellKnown {
  private static final int MAX_DECIMAL_BYTES = 400;
  private static final int NANO_DIGITS = 9;

  private WellKnown() {}

  /** That value, or the message itself if its type is another. */
  static JsonNode plain(String type, ObjectNode message) {
    if (type.equals("confluent.type.Decimal")) {
      return decimal(message);
    }
    if (!type.startsWith("google.protobuf.")) {
      return message;
    }
    long seconds = message.path("seconds").asLong();
    long nanos = message.path("nanos").asLong();
    return switch (type.substring(type.lastIndexOf('.') + 1)) {
      case "Timestamp" -> TextNode.valueOf(Instant.ofEpochSecond(seconds, nanos).toString());
      case "Duration" -> {
        BigDecimal sum = BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, NANO_DIGITS));
        yield TextNode.valueOf(sum.stripTrailingZeros().toPlainString() + "s");
      }
      case "Value" -> set(message.without("null_value"));
      case "Struct",
          "ListValue",
          "StringValue",
          "BytesValue",
          "BoolValue",
          "Int32Value",
          "Int64Value",
          "UInt32Value",
          "UInt64Value",
          "FloatValue",
          "DoubleValue" ->
          set(message);
      default -> message;
    };
  }

  /** The one field that is set. */
  private static JsonNode set(ObjectNode message) {
    return message.valueStream().filter(one -> !one.isNull()).findAny().orElse(NullNode.instance);
  }

  private static JsonNode decimal(ObjectNode message) {
    if (message.path("value") instanceof BinaryNode value
        && value.binaryValue().length <= MAX_DECIMAL_BYTES) {
      byte[] digits = value.binaryValue();
      BigInteger whole = digits.length == 0 ? BigInteger.ZERO : new BigInteger(digits);
      return new DecimalNode(new BigDecimal(whole, message.path("scale").asInt()));
    }
    return message;
  }
}
