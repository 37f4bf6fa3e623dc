package io.promptrank.record.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Debezium's change events, whole or flattened. */
record Debezium(FieldPaths paths, Row around) {
  /** Empty if the value is none. */
  Optional<Change> open(ObjectNode event) {
    String op = event.path("op").asText();
    boolean sourced = event.path("source").has("connector");
    JsonNode state = event.path(op.equals("d") ? "before" : "after");
    if (sourced && op.matches("[tm]")) {
      return Optional.of(new Change.NoRow());
    } else if (sourced && op.equals("u") && isUpdateAlone(event)) {
      return Optional.of(update(event.path("updateDescription")));
    } else if (op.matches("[cudr]") && (state.isObject() || (sourced && !state.isMissingNode()))) {
      return Optional.of(op.equals("d") ? deleted(state) : Placeholders.sift(row(state), paths));
    } else if (sourced && op.equals("d") && event.has("after")) {
      return Optional.of(new Change.Deleted(null, false));
    }
    return event.path("__deleted").asText().equals("true")
        ? Optional.of(deleted(event))
        : Optional.empty();
  }

  /** The MongoDB connector gives a row as a string of JSON. */
  private Row row(JsonNode state) {
    return new Row(Json.asRow(state.isTextual() ? Json.parse(state.textValue()) : state))
        .within(around);
  }

  private Change deleted(JsonNode state) {
    Row old = state.isObject() || state.isTextual() ? row(state) : Row.EMPTY;
    boolean whole =
        paths
            .ofDocument()
            .flatMap(path -> old.field(path).stream())
            .anyMatch(field -> !field.asText().isEmpty());
    return new Change.Deleted(old.field(paths.id()).orElse(null), whole);
  }

  /** MongoDB's, where the document was not looked up or was gone by then. */
  private static boolean isUpdateAlone(ObjectNode event) {
    return event.has("updateDescription")
        && !event.hasNonNull("after")
        && !event.hasNonNull("patch");
  }

  private Change update(JsonNode description) {
    JsonNode updated = description.path("updatedFields");
    ObjectNode fields = updated.isTextual() ? Json.parseObject(updated.textValue()) : Json.object();
    for (JsonNode removed : description.path("removedFields")) {
      fields.putNull(removed.asText());
    }
    Row row = new Row(fields);
    // A text goes with the object that it was in.
    paths.texts().stream()
        .filter(path -> !row.has(path) && isWithinAny(path, row))
        .forEach(fields::putNull);
    List<String> lacking = paths.texts().stream().filter(path -> !row.has(path)).toList();
    if (lacking.isEmpty()) {
      return Placeholders.sift(row.within(around), paths);
    } else if (lacking.size() < paths.texts().size()) {
      throw Faults.missingText(
          "an update of one text field that leaves out %s. Set the connector's capture.mode to change_streams_update_full."
              .formatted(Faults.either(lacking)));
    }
    return fields.isEmpty()
        ? new Change.NoRow()
        : new Change.SameText(row, around.field(paths.id()).orElse(null));
  }

  private static boolean isWithinAny(String path, Row row) {
    return IntStream.range(0, path.length())
        .anyMatch(at -> path.charAt(at) == '.' && row.has(path.substring(0, at)));
  }
}
