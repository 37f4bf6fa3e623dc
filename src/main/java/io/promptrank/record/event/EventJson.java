package io.promptrank.record.event;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.input.Faults;
import java.util.Map;
import java.util.Objects;

/** An event as JSON, and back. Its records' components, in their order, are a stored format. */
public final class EventJson {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .withCoercionConfig(
              String.class, c -> c.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail))
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL))
          .withConfigOverride(
              Map.class, o -> o.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
          .withConfigOverride(
              Event.Source.class, o -> o.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.SET)))
          .build();

  private EventJson() {}

  public static ObjectNode tree(Event event) {
    return MAPPER.valueToTree(event);
  }

  /**
   * Reads an event, passing over fields that it does not know.
   *
   * @throws InvalidDocumentException if the value is not an event
   */
  static Event read(JsonNode json) {
    if (!json.path("keyphrases").findValues("score").stream().allMatch(JsonNode::isNumber)) {
      throw Faults.malformed(
          "not a keyphrase event: \"score\" is missing or wrong."); // As is "NaN".
    }
    try {
      return MAPPER.treeToValue(
          json.isObject() ? withDefaults(json.deepCopy()) : MAPPER.createObjectNode(), Event.class);
    } catch (JsonProcessingException e) {
      // Its message may quote the value.
      String field = "id";
      if (e instanceof JsonMappingException at) {
        for (JsonMappingException.Reference step : at.getPath()) {
          field = Objects.requireNonNullElse(step.getFieldName(), field);
        }
      }
      throw Faults.malformed("not a keyphrase event: \"" + field + "\" is missing or wrong.");
    }
  }

  /** The first release's events lack these. */
  private static JsonNode withDefaults(ObjectNode event) {
    event.putIfAbsent("concepts", event.arrayNode());
    for (JsonNode phrase : event.path("keyphrases")) {
      if (phrase instanceof ObjectNode own) {
        own.putIfAbsent("group", own.textNode(""));
        own.putIfAbsent("kind", own.textNode("term"));
        own.putIfAbsent("aliases", own.arrayNode());
      }
    }
    return event;
  }
}
