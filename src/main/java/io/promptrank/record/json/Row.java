package io.promptrank.record.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.record.input.Faults;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the fields of a record, the document's and any others, by dotted path. */
public final class Row {
  public static final Row EMPTY = new Row(Json.object());

  private static final int MAX_PATHS = 50;
  private static final int MAX_PATH_LENGTH = 200;

  private static final Pattern REPEAT = Pattern.compile("#\\d{1,7}");

  private final ObjectNode fields;
  private final @Nullable Row around;

  /** What the strings that a path has led into hold. */
  private final Map<JsonNode, JsonNode> opened =
      Collections.synchronizedMap(new IdentityHashMap<>(0));

  public Row(ObjectNode fields) {
    this(fields, null);
  }

  private Row(ObjectNode fields, @Nullable Row around) {
    this.fields = fields;
    this.around = around;
  }

  /** A field that this row lacks is then looked for in its envelope. */
  public Row within(Row envelope) {
    return new Row(fields, around == null ? envelope : around.within(envelope));
  }

  /**
   * Empty if the field is absent or null. A name that has a dot in it is found too, and so is one
   * in another letter case, or in JSON that a string holds.
   */
  public Optional<JsonNode> field(String path) {
    return Optional.of(find(path)).filter(v -> !v.isMissingNode() && !v.isNull());
  }

  /** Whether the field is there, even as null. */
  public boolean has(String path) {
    return !find(path).isMissingNode();
  }

  /** The name of a column that is the {@code number}th, from 2, to be called {@code name}. */
  public static String repeat(String name, int number) {
    return name + "#" + number;
  }

  /** The columns that {@link #repeat} a name, in order. */
  public Stream<Map.Entry<String, JsonNode>> repeats(String name) {
    return fields
        .propertyStream()
        .filter(field -> field.getKey().regionMatches(true, 0, name, 0, name.length()))
        .filter(field -> REPEAT.matcher(field.getKey().substring(name.length())).matches());
  }

  private JsonNode find(String path) {
    JsonNode found = find(fields, path);
    return found.isMissingNode() && around != null ? around.find(path) : found;
  }

  /** Whether the field, or the column that it lies in, passes a test. */
  public boolean reaches(String path, Predicate<JsonNode> test) {
    return test.test(find(fields, path)) || test.test(find(fields, path.replaceFirst("\\..*", "")));
  }

  private JsonNode find(JsonNode value, String path) {
    JsonNode parent =
        value.isTextual() || value.isBinary() ? opened.computeIfAbsent(value, Json::within) : value;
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
    return textPaths(fields, wanted, false).stream();
  }

  /** The paths of all strings, with those within a string of JSON in its place. */
  public Stream<String> textPaths() {
    return textPaths(fields, text -> true, true).stream();
  }

  /** A path is built on the way back, so that deep and wide rows cost no more than their size. */
  private static List<String> textPaths(
      JsonNode parent, Predicate<String> wanted, boolean opening) {
    List<String> paths = new ArrayList<>();
    // An array's first element stands for the rest.
    for (Map.Entry<String, JsonNode> field :
        parent.isArray() ? Set.of(Map.entry("0", parent.path(0))) : parent.properties()) {
      if (paths.size() >= MAX_PATHS) {
        break;
      }
      JsonNode held = opening ? Json.within(field.getValue()) : MissingNode.getInstance();
      if (!held.isObject()
          && field.getValue().isTextual()
          && wanted.test(field.getValue().textValue())) {
        paths.add(field.getKey());
      } else if (field.getKey().length() <= MAX_PATH_LENGTH) {
        textPaths(held.isObject() ? held : field.getValue(), wanted, opening && !held.isObject())
            .stream()
            .filter(path -> path.length() <= MAX_PATH_LENGTH)
            .forEach(path -> paths.add(field.getKey() + "." + path));
      }
    }
    return paths;
  }

  /** Less the columns that pass a test. */
  public Row without(Predicate<JsonNode> test) {
    return fields.valueStream().noneMatch(test) ? this : new Row(copy().removeIf(test), around);
  }

  public ObjectNode with(String name, JsonNode value) {
    return copy().set(name, value);
  }

  /** Whether the field is in the row itself, and not as bytes. */
  public boolean ownsText(String path) {
    JsonNode value = find(fields, path);
    return !value.isMissingNode() && !value.isBinary();
  }

  public ObjectNode copy() {
    return Json.object().setAll(fields);
  }

  /** As JSON in UTF-8, on one line. */
  public byte[] toJson() {
    return Json.bytes(fields);
  }
}
