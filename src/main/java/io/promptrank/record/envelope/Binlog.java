package io.promptrank.record.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What Maxwell and Canal make of MySQL's log: one row in {@code data}, or an array of them. */
record Binlog(FieldPaths paths, Row around) {
  private static final int MAX_ROWS = 10_000;

  /** Each row gets a copy of the envelope, which has some fifteen. */
  private static final int MAX_FIELDS = 50;

  private static final Pattern MAXWELL_ROW = Pattern.compile("(?:bootstrap-)?insert|update|delete");
  private static final Pattern MAXWELL_OTHER =
      Pattern.compile("bootstrap-(?:start|complete)|(?:database|table)-(?:create|alter|drop)");

  /** Empty if the value is from neither, or its document is in no row. */
  Optional<Change> open(ObjectNode event) {
    if (!event.path("type").isTextual()
        || !event.has("database")
        || !event.path("ts").isNumber()
        || event.size() > MAX_FIELDS) {
      return Optional.empty();
    }
    String type = event.path("type").textValue();
    JsonNode data = event.path("data");
    boolean canal = event.path("isDdl").isBoolean() && event.has("table");
    boolean one = MAXWELL_ROW.matcher(type).matches() && event.has("table") && data.isObject();
    if (!canal && !one && !MAXWELL_OTHER.matcher(type).matches()) {
      return Optional.empty();
    }
    Addressing addressing = new Addressing(paths, "data");
    if (!addressing.reachesMember() && addressing.namesEnvelope(event, one ? data : data.path(0))) {
      return Optional.empty();
    } else if (one) {
      return Optional.of(row(event, data, event.path("old")));
    }
    return Optional.of(canal && !data.isEmpty() ? batch(event, data) : new Change.NoRow());
  }

  private Change batch(ObjectNode event, JsonNode data) {
    if (!data.isArray()) {
      throw Faults.malformed("Canal's \"data\" is " + Json.kind(data) + ", not an array of rows.");
    } else if (data.size() > MAX_ROWS) {
      throw Faults.tooLarge(
          "%d rows, over the limit of %d for one record.".formatted(data.size(), MAX_ROWS));
    }
    return new Change.Batch(
        IntStream.range(0, data.size())
            .<Supplier<Change>>mapToObj(i -> () -> rowOfBatch(event, i))
            .toList());
  }

  private Change rowOfBatch(ObjectNode event, int index) {
    ObjectNode alone = Json.object().setAll(event);
    for (String name : List.of("data", "old")) {
      if (event.path(name).has(index)) {
        alone.putArray(name).add(event.path(name).path(index));
      } else if (event.path(name).isArray()) {
        alone.putNull(name);
      }
    }
    return row(alone, alone.path("data").path(0), alone.path("old").path(0));
  }

  /** {@code old} has the former values of the columns that changed. */
  private Change row(ObjectNode event, JsonNode data, JsonNode old) {
    ObjectNode columns = Json.asRow(data);
    JsonNode id = id(event, columns);
    if (event.path("type").asText().equalsIgnoreCase("delete")) {
      return new Change.Deleted(id, true);
    }
    Row row =
        new Addressing(paths, "data").namesEnvelope(event, columns)
            ? new Row(event).within(around)
            : inner(event, columns);
    Change written = new Change.Written(row, id);
    if (id == null || !(old instanceof ObjectNode changed)) {
      return written;
    }
    ObjectNode before = Json.object().<ObjectNode>setAll(columns).setAll(changed);
    ObjectNode earlier = Json.object().setAll(event);
    earlier.set("data", event.path("data").isArray() ? earlier.arrayNode().add(before) : before);
    JsonNode oldId = id(earlier, before);
    return oldId == null || oldId.equals(id) ? written : new Change.Renamed(oldId, written);
  }

  /** Canal's own {@code id} is the batch's, which many rows share. */
  private Row inner(ObjectNode event, ObjectNode columns) {
    ObjectNode outer = Json.object().setAll(event);
    outer.remove("id");
    return new Row(columns).within(new Row(outer)).within(around);
  }

  private @Nullable JsonNode id(ObjectNode event, ObjectNode columns) {
    return inner(event, columns).field(paths.id()).orElse(primaryKey(event, columns));
  }

  /** One column's value, or those of several as a JSON array. */
  private static @Nullable JsonNode primaryKey(ObjectNode event, ObjectNode columns) {
    JsonNode names = event.path("pkNames");
    ArrayNode values = columns.arrayNode();
    if (names.size() <= MAX_FIELDS) {
      names.forEach(name -> values.add(columns.path(name.asText())));
    }
    if (values.isEmpty() || !values.valueStream().allMatch(v -> v.isTextual() || v.isNumber())) {
      return null;
    }
    return values.size() == 1 ? values.path(0) : TextNode.valueOf(values.toString());
  }
}
