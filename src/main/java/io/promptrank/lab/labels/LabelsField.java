package io.promptrank.lab.labels;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.input.Faults;
import io.promptrank.record.json.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The field that has a document's labels. */
public record LabelsField(String path) {
  /** A cell of CSV may hold a list as JSON or Python writes it. */
  private static final Pattern LIST = Pattern.compile("(?s)\\s*\\[\\s*(?:['\"].*)?]\\s*");

  /** Built on first use, which an extraction without labels never comes to. */
  private static final class Lists {
    static final JsonMapper MAPPER =
        JsonMapper.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();
  }

  /**
   * Empty if the row lacks the field.
   *
   * @throws InvalidDocumentException if the field holds something else
   */
  public Optional<List<String>> in(Row row) {
    return row.field(path).map(this::unquoted).map(this::labels);
  }

  /** For a command that cannot do without labels. */
  InvalidDocumentException missing() {
    return fault("no field \"%s\".");
  }

  private JsonNode unquoted(JsonNode value) {
    try {
      return value.isTextual() && LIST.matcher(value.textValue()).matches()
          ? Lists.MAPPER.readTree(value.textValue())
          : value;
    } catch (JsonProcessingException e) {
      throw fault("field \"%s\" is a broken list.");
    }
  }

  private List<String> labels(JsonNode value) {
    Stream<String> labels;
    if (value.isTextual()) {
      labels = Arrays.stream(value.asText().split(";"));
    } else if (value.isArray()
        && value.valueStream().allMatch(v -> v.isTextual() || v.isNumber())) {
      // Exports turn a label such as 1984 into a number.
      labels = value.valueStream().map(JsonNode::asText);
    } else {
      throw fault("field \"%s\" is neither an array of strings nor a string.");
    }
    return labels.map(String::strip).filter(label -> !label.isEmpty()).toList();
  }

  private InvalidDocumentException fault(String problem) {
    return Faults.malformed(
        problem.formatted(path) + " Name the field that has the labels with --labels-field.");
  }
}
