package io.promptrank.record.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import java.util.stream.IntStream;

/** What Debezium writes in a large column that did not change. Each type has its own form. */
final class Placeholders {
  private static final String TEXT = "__debezium_unavailable_value";
  private static final byte[] BYTES = TEXT.getBytes(UTF_8);
  private static final String BASE64 = Base64.getEncoder().encodeToString(BYTES);
  private static final String OF_UUIDS = UUID.nameUUIDFromBytes(BYTES).toString();
  private static final JsonNode HSTORE = Json.object().put(TEXT, TEXT);

  private Placeholders() {}

  /** The row without them, and whether its text is among them. */
  static Change sift(Row whole, FieldPaths paths) {
    Row row = whole.without(Placeholders::matches);
    JsonNode id = row.field(paths.id()).orElse(null);
    return paths.ofDocument().anyMatch(path -> whole.reaches(path, Placeholders::matches))
        ? new Change.SameText(row, id)
        : new Change.Written(row, id);
  }

  private static boolean matches(JsonNode value) {
    if (value.isArray() && value.size() == 1) {
      return isScalar(value.path(0)) || OF_UUIDS.equals(value.path(0).textValue());
    } else if (value.isArray()) {
      return value.size() == BYTES.length
          && IntStream.range(0, BYTES.length)
              .allMatch(
                  i -> value.path(i).isIntegralNumber() && value.path(i).longValue() == BYTES[i]);
    }
    return isScalar(value) || HSTORE.equals(value) || isHstoreInJson(value);
  }

  private static boolean isScalar(JsonNode value) {
    return value instanceof BinaryNode bytes
        ? Arrays.equals(bytes.binaryValue(), BYTES)
        : TEXT.equals(value.textValue()) || BASE64.equals(value.textValue());
  }

  private static boolean isHstoreInJson(JsonNode value) {
    return value.isTextual()
        && value.textValue().length() < 3 * TEXT.length()
        && value.textValue().contains(TEXT)
        && HSTORE.equals(Json.within(value));
  }
}
