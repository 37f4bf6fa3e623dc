package io.promptrank.record.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.Optional;

/** A record's key as connectors write it. */
public final class Keys {
  private Keys() {}

  /** The key, less Connect's envelope. */
  public static JsonNode payload(JsonNode key) {
    return Connect.wraps(key) ? key.path("payload") : key;
  }

  /** The field of a struct key that stands for the row's field at {@code path}. */
  public static Optional<JsonNode> field(ObjectNode struct, String path) {
    Row row = new Row(struct);
    return row.field(path).or(() -> row.field("pk." + path)).or(() -> ofMongo(struct, path));
  }

  /** Debezium's key for MongoDB has {@code _id} under the name {@code id}, as a string of JSON. */
  private static Optional<JsonNode> ofMongo(ObjectNode struct, String path) {
    JsonNode id = struct.path("id");
    if (struct.size() != 1 || !path.matches("_id(\\..+)?")) {
      return Optional.empty();
    }
    boolean encoded = id.asText().startsWith("{") || id.asText().startsWith("\"");
    JsonNode own = encoded ? Json.tryParse(id.asText()) : id;
    return new Row(Json.object().set("_id", own)).field(path);
  }
}
