package io.promptrank.record.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;

/** The {@code {schema, payload}} that Kafka Connect's JsonConverter puts around keys and values. */
final class Connect {
  private Connect() {}

  static boolean wraps(JsonNode value) {
    JsonNode schema = value.path("schema");
    return value.size() == 2 && value.has("payload") && (schema.isObject() || schema.isNull());
  }

  /** With bytes where the schema says that a string stands for them. */
  static JsonNode typedPayload(JsonNode value) {
    return typed(value.path("payload"), value.path("schema"));
  }

  private static JsonNode typed(JsonNode value, JsonNode schema) {
    if (value instanceof ObjectNode struct) {
      for (JsonNode field : schema.path("fields")) {
        String name = field.path("field").asText();
        if (struct.has(name)) {
          struct.set(name, typed(struct.path(name), field));
        }
      }
    }
    // Bytes with a name are a logical type, such as a decimal.
    if (value.isTextual() && schema.path("type").asText().equals("bytes") && !schema.has("name")) {
      try {
        return new BinaryNode(Base64.getDecoder().decode(value.textValue()));
      } catch (IllegalArgumentException notBase64) {
        return value;
      }
    }
    return value;
  }
}
