package io.promptrank.codec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.stream.Stream;

/** All the fields of a record, the document's and any others, by dotted path. */
public final class Row {
  private final ObjectNode fields;

  Row(ObjectNode fields) {
    this.fields = fields;
  }

  /** Empty if the field is absent or null. A name that has a dot in it is found too. */
  public Optional<JsonNode> field(String path) {
    return Optional.of(find(fields, path)).filter(v -> !v.isMissingNode() && !v.isNull());
  }

  private static JsonNode find(JsonNode parent, String path) {
    if (parent.has(path)) {
      return parent.path(path);
    }
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      JsonNode found = find(parent.path(path.substring(0, dot)), path.substring(dot + 1));
      if (!found.isMissingNode()) {
        return found;
      }
    }
    return MissingNode.getInstance();
  }

  /** The paths of the fields that hold strings. */
  Stream<String> textPaths() {
    return textPaths(fields, "");
  }

  private static Stream<String> textPaths(JsonNode parent, String prefix) {
    return parent.properties().stream()
        .flatMap(
            field ->
                field.getValue().isTextual()
                    ? Stream.of(prefix + field.getKey())
                    : textPaths(field.getValue(), prefix + field.getKey() + "."));
  }

  /** As JSON in UTF-8, on one line. */
  byte[] toJson() {
    return Json.bytes(fields);
  }
}
