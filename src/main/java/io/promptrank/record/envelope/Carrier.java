package io.promptrank.record.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Markup;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An envelope that may hold any value: a CloudEvent, or a line of {@code kcat -J}.
 *
 * @param markup that which the envelope declares for a text
 */
record Carrier(JsonNode content, Markup markup, Row attributes) {
  /** Empty if the value is neither, or if the field options are paths into the envelope. */
  static Optional<Carrier> of(ObjectNode value, FieldPaths paths) {
    if (Stream.of("specversion", "id", "source", "type")
            .allMatch(name -> value.path(name).isTextual())
        && (value.hasNonNull("data") || value.path("data_base64").isTextual())) {
      return opens(value, "data", paths) ? Optional.of(cloudEvent(value)) : Optional.empty();
    }
    boolean kcat =
        value.path("topic").isTextual()
            && value.path("partition").isNumber()
            && value.path("offset").isNumber()
            && value.has("key")
            && value.has("payload");
    return kcat && opens(value, "payload", paths)
        ? Optional.of(kcat(value, paths))
        : Optional.empty();
  }

  private static boolean opens(ObjectNode value, String member, FieldPaths paths) {
    JsonNode content = value.hasNonNull(member) ? value.path(member) : value.path("data_base64");
    JsonNode held = Json.within(content);
    return !new Addressing(paths, member).namesEnvelope(value, held.isObject() ? held : content);
  }

  private static Carrier cloudEvent(ObjectNode event) {
    JsonNode data =
        event.hasNonNull("data") ? event.path("data") : decoded(event.path("data_base64"));
    String type = event.path("datacontenttype").asText().toLowerCase(Locale.ROOT);
    Markup markup =
        type.startsWith("text/html")
            ? Markup.HTML
            : type.startsWith("text/markdown") ? Markup.MARKDOWN : Markup.AUTO;
    ObjectNode attributes = new Row(event).with("data", data);
    // A change's id is its place in the log, and its row's is in the key.
    return event.has("iodebeziumop")
        ? new Carrier(changeEvent(event, data), Markup.AUTO, new Row(attributes.without("id")))
        : new Carrier(data, markup, new Row(attributes));
  }

  /** Debezium's converter moves all but {@code before} and {@code after} into attributes. */
  private static JsonNode changeEvent(ObjectNode event, JsonNode data) {
    ObjectNode change = Json.object().setAll(Json.asRow(Keys.payload(data)));
    change.putObject("source").set("connector", event.path("iodebeziumconnector"));
    return change.set("op", event.path("iodebeziumop"));
  }

  private static JsonNode decoded(JsonNode base64) {
    try {
      return new BinaryNode(Base64.getDecoder().decode(base64.asText().replaceAll("\\s", "")));
    } catch (IllegalArgumentException e) {
      throw Faults.malformed("field \"data_base64\" is not Base64.");
    }
  }

  /** As on the topic, the key stands in for a missing id. */
  private static Carrier kcat(ObjectNode line, FieldPaths paths) {
    JsonNode key = line.path("key");
    JsonNode held = Keys.payload(key.isTextual() ? Json.within(key) : key);
    String path = paths.id().replaceFirst("^payload\\.", "");
    JsonNode id =
        held instanceof ObjectNode struct
            ? Keys.field(struct, path).orElse(key)
            : held.isValueNode() ? held : key;
    Row ofKey = id.isContainerNode() ? Row.EMPTY : new Row(Json.object().set(paths.id(), id));
    return new Carrier(line.path("payload"), Markup.AUTO, new Row(line).within(ofKey));
  }
}
