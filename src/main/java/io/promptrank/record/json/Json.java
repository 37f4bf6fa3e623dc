package io.promptrank.record.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.record.input.Faults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.function.Failable;

/** JSON text to trees and back, within the limits and without quoting the text in a message. */
public final class Json {
  /** A value takes up to a hundred bytes in a tree, and may take none in an Avro record. */
  public static final int MAX_VALUES = 1_000_000;

  public static final int MAX_DEPTH = 200;

  /**
   * How JSON opens, whether or not it goes on well. Prose may open with a bracket too, as in
   * "[Update]", "[1] Smith" or "{Draft}", so one alone is not enough.
   */
  public static final Pattern OPENING =
      Pattern.compile(
          """
          \\s*+ (?: [\\[\\s]*+ \\{ \\s*+ (?: ["'}] | \\w++ \\s*+ : | \\z )  # an object's first key
                  | \\[ \\s*+ " [^"]*+ " \\s*+ (?: , | ] \\s*+ \\z )        # an array of strings
                  | \\[ [-\\d.,\\s]*+ ] \\s*+ \\z                           # of numbers, or empty
                  | \\[{3} )
          """,
          Pattern.COMMENTS);

  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  // Field names come from outside: a shared table of them would only grow.
                  .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxTokenCount(MAX_VALUES)
                          .maxStringLength(Integer.MAX_VALUE)
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          // A row that is sent on keeps every digit of its numbers.
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Json() {}

  public static ObjectNode parseObject(String text) {
    JsonNode value = parse(text);
    if (value instanceof ObjectNode object) {
      return object;
    }
    throw Faults.malformed("expected a JSON object, but found " + kind(value) + ".");
  }

  public static JsonNode parse(String text) {
    try (JsonParser parser = MAPPER.createParser(text)) {
      return parse(parser, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // Jackson's messages quote the input, so neither they nor their exceptions are passed on.
  private static JsonNode parse(JsonParser parser, String text) throws IOException {
    try {
      JsonNode value = MAPPER.readTree(parser);
      return value == null ? MAPPER.missingNode() : value;
    } catch (StreamConstraintsException e) {
      if (parser.currentTokenCount() > MAX_VALUES) {
        throw Faults.tooLarge(
            "JSON with more values, names and brackets than the limit of " + MAX_VALUES + ".");
      }
      StreamReadConstraints limits = parser.streamReadConstraints();
      throw Faults.tooLarge(
          parser.getParsingContext().getNestingDepth() >= MAX_DEPTH
              ? "JSON nested deeper than the limit of " + MAX_DEPTH + " levels."
              : "JSON with a number of over %s digits or a field name of over %s characters."
                  .formatted(limits.getMaxNumberLength(), limits.getMaxNameLength()));
    } catch (JsonProcessingException | NumberFormatException e) {
      throw Faults.malformed(JsonSlip.describe(text, parser.currentLocation()));
    }
  }

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static byte[] bytes(JsonNode value) {
    return Failable.get(() -> MAPPER.writeValueAsBytes(value));
  }

  /** What a value is, for a message that must not show it. */
  public static String kind(JsonNode value) {
    return switch (value.getNodeType()) {
      case ARRAY -> "an array";
      case OBJECT -> "an object";
      case NULL -> "null";
      case MISSING -> "nothing";
      default -> "a " + value.getNodeType().name().toLowerCase(Locale.ROOT);
    };
  }
}
