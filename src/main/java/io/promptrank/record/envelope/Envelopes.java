package io.promptrank.record.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.record.json.Json;
import java.util.Base64;
import java.util.Set;

/** Takes a row out of Kafka Connect's envelope and Debezium's. */
public final class Envelopes {
  private static final String UNAVAILABLE = "__debezium_unavailable_value";

  /** In a column of text, of bytes, or in an array of either. */
  private static final Set<String> PLACEHOLDERS =
      Set.of(UNAVAILABLE, Base64.getEncoder().encodeToString(UNAVAILABLE.getBytes(UTF_8)));

  public enum Kind {
    ROW,
    DELETION,
    NO_ROW
  }

  /** For a deletion, {@code row} is what is known of the old one, and may be nothing. */
  public record Opened(Kind kind, JsonNode row) {}

  private Envelopes() {}

  public static Opened open(JsonNode value) {
    JsonNode payload = payload(value);
    if (payload.isNull()) {
      return new Opened(Kind.DELETION, payload);
    }
    if (isChangeEvent(payload)) {
      return switch (payload.path("op").asText()) {
        case "d" -> new Opened(Kind.DELETION, state(payload.path("before")));
        case "t", "m" -> new Opened(Kind.NO_ROW, payload);
        default -> new Opened(Kind.ROW, state(payload.path("after")));
      };
    }
    boolean deleted = payload.path("__deleted").asText().equals("true");
    return new Opened(deleted ? Kind.DELETION : Kind.ROW, payload);
  }

  /** The value, less the envelope that Connect's JsonConverter puts around keys and values. */
  public static JsonNode payload(JsonNode value) {
    JsonNode schema = value.path("schema");
    boolean wrapped =
        value.size() == 2 && value.has("payload") && (schema.isObject() || schema.isNull());
    return wrapped ? value.path("payload") : value;
  }

  private static boolean isChangeEvent(JsonNode value) {
    String op = value.path("op").asText();
    return (op.matches("[cudr]") && isState(value.path(op.equals("d") ? "before" : "after"), value))
        || (op.matches("[tm]") && value.path("source").has("connector"));
  }

  private static boolean isState(JsonNode state, JsonNode event) {
    return state.isObject() || (!state.isMissingNode() && event.path("source").has("connector"));
  }

  /** The MongoDB connector gives a row as a string of JSON. */
  private static JsonNode state(JsonNode state) {
    return state.isTextual() ? Json.parseObject(state.textValue()) : state;
  }

  /** Whether this stands for a large column that did not change. */
  public static boolean isUnavailable(JsonNode value) {
    JsonNode one = value.isArray() && value.size() == 1 ? value.path(0) : value;
    return one.isTextual()
        && one.textValue().length() < 2 * UNAVAILABLE.length()
        && PLACEHOLDERS.contains(one.textValue());
  }
}
