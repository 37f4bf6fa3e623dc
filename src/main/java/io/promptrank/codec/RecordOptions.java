package io.promptrank.codec;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.Options;
import io.promptrank.document.Warning;
import java.util.List;
import java.util.Map;

/** The options that a record sets for itself, and the warnings that they earn. */
record RecordOptions(Options options, List<Warning> warnings) {
  static final RecordOptions NONE = new RecordOptions(Options.NONE, List.of());

  static RecordOptions parse(JsonNode given) {
    if (!given.isObject()) {
      throw Faults.invalidOption(
          "its options are "
              + Json.kind(given)
              + ", not an object. If the field means something else, set --options-field.");
    }
    RecordOptions parsed = NONE;
    for (Map.Entry<String, JsonNode> option : given.properties()) {
      try {
        parsed =
            option.getValue().isNull() ? parsed : parsed.with(option.getKey(), option.getValue());
      } catch (IllegalArgumentException e) {
        throw Faults.invalidOption(e.getMessage() + ".");
      }
    }
    return parsed;
  }

  private RecordOptions with(String name, JsonNode value) {
    return switch (name) {
      case "top_k" -> with(options.withTopK(wholeNumber(name, value)));
      case "min_score" -> with(options.withMinScore(number(name, value)));
      case "min_words" -> with(options.withMinWords(wholeNumber(name, value)));
      case "max_words" -> with(options.withMaxWords(wholeNumber(name, value)));
      default -> new RecordOptions(options, List.of(Warning.UNKNOWN_OPTION));
    };
  }

  private RecordOptions with(Options changed) {
    return new RecordOptions(changed, warnings);
  }

  private static double number(String name, JsonNode value) {
    if (!value.isNumber()) {
      throw new IllegalArgumentException(name + " is " + Json.kind(value) + ", not a number");
    }
    return value.doubleValue();
  }

  private static int wholeNumber(String name, JsonNode value) {
    double number = number(name, value);
    if (number != (int) number) {
      throw new IllegalArgumentException(
          name + " is " + value.asText() + ", not a whole number within range");
    }
    return (int) number;
  }
}
