package io.promptrank.record.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.record.input.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All the fields of a record, the document's and any others, by dotted path. */
public final class Row {
  private static final int MAX_PATHS = 50;
  private static final int MAX_PATH_LENGTH = 200;

  private final ObjectNode fields;

  public Row(ObjectNode fields) {
    this.fields = fields;
  }

  /**
   * Empty if the field is absent or null. A name that has a dot in it is found too, and so is one
   * in another letter case.
   */
  public Optional<JsonNode> field(String path) {
    return Optional.of(find(fields, path)).filter(v -> !v.isMissingNode() && !v.isNull());
  }

  /** Whether the field is there, even as null. */
  public boolean has(String path) {
    return !find(fields, path).isMissingNode();
  }

  /** Whether the field, or the column that it lies in, passes a test. */
  public boolean reaches(String path, Predicate<JsonNode> test) {
    return test.test(find(fields, path)) || test.test(find(fields, path.replaceFirst("\\..*", "")));
  }

  private static JsonNode find(JsonNode parent, String path) {
    JsonNode found = child(parent, path);
    for (int dot = path.indexOf('.');
        dot >= 0 && found.isMissingNode();
        dot = path.indexOf('.', dot + 1)) {
      found = find(child(parent, path.substring(0, dot)), path.substring(dot + 1));
    }
    return found;
  }

  private static JsonNode child(JsonNode parent, String name) {
    if (parent.has(name)) {
      return parent.path(name);
    }
    if (parent.isArray() && name.matches("\\d{1,9}")) {
      return parent.path(Integer.parseInt(name));
    }
    List<String> alike =
        parent.propertyStream().map(Map.Entry::getKey).filter(name::equalsIgnoreCase).toList();
    if (alike.size() > 1) {
      throw Faults.malformed(
          "the fields %s all pass for \"%s\". Give the exact name of one."
              .formatted(Faults.names(alike.stream()), name));
    }
    return alike.isEmpty() ? MissingNode.getInstance() : parent.path(alike.get(0));
  }

  /** The paths of the fields that hold such strings. */
  public Stream<String> textPaths(Predicate<String> wanted) {
    return textPaths(fields, wanted).stream();
  }

  /** A path is built on the way back, so that deep and wide rows cost no more than their size. */
  private static List<String> textPaths(JsonNode parent, Predicate<String> wanted) {
    List<String> paths = new ArrayList<>();
    // An array's first element stands for the rest.
    for (Map.Entry<String, JsonNode> field :
        parent.isArray() ? Set.of(Map.entry("0", parent.path(0))) : parent.properties()) {
      if (paths.size() >= MAX_PATHS) {
        break;
      } else if (field.getValue().isTextual() && wanted.test(field.getValue().textValue())) {
        paths.add(field.getKey());
      } else if (field.getKey().length() <= MAX_PATH_LENGTH) {
        textPaths(field.getValue(), wanted).stream()
            .filter(path -> path.length() <= MAX_PATH_LENGTH)
            .forEach(path -> paths.add(field.getKey() + "." + path));
      }
    }
    return paths;
  }

  /** Less the columns that pass a test. */
  public Row without(Predicate<JsonNode> test) {
    return fields.valueStream().noneMatch(test) ? this : new Row(copy().removeIf(test));
  }

  public ObjectNode with(String name, JsonNode value) {
    return copy().set(name, value);
  }

  private ObjectNode copy() {
    return Json.object().setAll(fields);
  }

  /** As JSON in UTF-8, on one line. */
  public byte[] toJson() {
    return Json.bytes(fields);
  }
}
