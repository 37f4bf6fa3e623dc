package io.promptrank.codec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Occurrence;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** An event as JSON, and back. */
final class EventJson {
  private EventJson() {}

  static ObjectNode tree(Event event) {
    ObjectNode json = Json.object().put("id", event.id());
    ArrayNode keyphrases = json.putArray("keyphrases");
    event.keyphrases().forEach(phrase -> write(phrase, keyphrases.addObject()));
    json.put("language", event.language());
    event.warnings().forEach(json.putArray("warnings")::add);
    json.put("offset_unit", event.offsetUnit().code());
    json.putObject("metadata").setAll(event.metadata());
    json.putObject("extractor")
        .put("model", event.extractor().model())
        .put("ranking", event.extractor().ranking())
        .put("settings", event.extractor().settings());
    Event.Source source = event.source();
    if (source == null) {
      json.putNull("source");
    } else {
      json.putObject("source")
          .put("topic", source.topic())
          .put("partition", source.partition())
          .put("offset", source.offset())
          .put("timestamp", source.timestamp());
    }
    return json;
  }

  private static void write(Keyphrase phrase, ObjectNode json) {
    json.put("text", phrase.text())
        .put("key", phrase.key())
        .put("score", phrase.score())
        .put("count", phrase.count());
    ArrayNode occurrences = json.putArray("occurrences");
    for (Occurrence at : phrase.occurrences()) {
      occurrences
          .addObject()
          .put("field", at.field())
          .put("start", at.start())
          .put("end", at.end());
    }
  }

  /**
   * Reads an event, passing over fields that it does not know.
   *
   * @throws InvalidDocumentException if the value is not an event
   */
  static Event read(JsonNode json) {
    Map<String, JsonNode> metadata = new LinkedHashMap<>();
    json.path("metadata").forEachEntry(metadata::put);
    JsonNode extractor = json.path("extractor");
    return new Event(
        text(json, "id"),
        list(json, "keyphrases", EventJson::keyphrase),
        text(json, "language"),
        list(json, "warnings", JsonNode::asText),
        offsetUnit(text(json, "offset_unit")),
        metadata,
        new Extraction.Provenance(
            text(extractor, "model"), text(extractor, "ranking"), text(extractor, "settings")),
        json.hasNonNull("source") ? source(json.path("source")) : null);
  }

  private static Keyphrase keyphrase(JsonNode json) {
    return new Keyphrase(
        text(json, "text"),
        text(json, "key"),
        number(json, "score").doubleValue(),
        number(json, "count").intValue(),
        list(json, "occurrences", EventJson::occurrence));
  }

  private static Occurrence occurrence(JsonNode json) {
    return new Occurrence(
        text(json, "field"), number(json, "start").intValue(), number(json, "end").intValue());
  }

  private static Event.Source source(JsonNode json) {
    return new Event.Source(
        text(json, "topic"),
        number(json, "partition").intValue(),
        number(json, "offset").longValue(),
        number(json, "timestamp").longValue());
  }

  private static OffsetUnit offsetUnit(String code) {
    return Arrays.stream(OffsetUnit.values())
        .filter(unit -> unit.code().equals(code))
        .findAny()
        .orElseThrow(() -> notAnEvent("offset_unit"));
  }

  private static String text(JsonNode json, String name) {
    return field(json, name, JsonNode::isTextual).textValue();
  }

  private static Number number(JsonNode json, String name) {
    return field(json, name, JsonNode::isNumber).numberValue();
  }

  private static <T> List<T> list(JsonNode json, String name, Function<JsonNode, T> element) {
    return field(json, name, JsonNode::isArray).valueStream().map(element).toList();
  }

  private static JsonNode field(JsonNode json, String name, Predicate<JsonNode> expected) {
    if (!expected.test(json.path(name))) {
      throw notAnEvent(name);
    }
    return json.path(name);
  }

  private static InvalidDocumentException notAnEvent(String field) {
    return Faults.malformed("not a keyphrase event: \"" + field + "\" is missing or wrong.");
  }
}
