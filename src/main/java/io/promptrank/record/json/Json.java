package io.promptrank.record.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.input.Faults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableFunction;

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
                  | \\[{3}
                  | " (?: \\\\++" )?+ \\{ (?: \\s | \\\\++[nrt] ){0,99}+ \\\\++" )  # an object in a string
          """,
          Pattern.COMMENTS);

  private static final Pattern HELD = Pattern.compile("\\s*+(?:[{\\[]|\")");
  private static final int MAX_ENCODINGS = 4;

  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  // Field names come from outside: a shared table of them would only grow.
                  .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                  .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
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

  /** It makes no tree, so the count of values is left to each element's own limit. */
  private static final JsonFactory CUTTING =
      MAPPER
          .getFactory()
          .rebuild()
          .streamReadConstraints(
              MAPPER.getFactory().streamReadConstraints().rebuild().maxTokenCount(-1).build())
          .build();

  private Json() {}

  public static ObjectNode parseObject(String text) {
    return asObject(parse(text));
  }

  private static ObjectNode asObject(JsonNode value) {
    if (value instanceof ObjectNode object) {
      return object;
    }
    throw Faults.malformed("expected a JSON object, but found " + kind(value) + ".");
  }

  public static JsonNode parse(String text) {
    return read(
        MAPPER.getFactory(),
        text,
        parser -> {
          JsonNode value = MAPPER.readTree(parser);
          return value == null ? MAPPER.missingNode() : finite(value);
        });
  }

  /**
   * The JSON of an array's first {@code limit} elements. Their trees would take many times the
   * memory.
   */
  public static List<String> elements(String array, int limit) {
    return read(
        CUTTING,
        array,
        parser -> {
          List<String> elements = new ArrayList<>();
          parser.nextToken();
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (elements.size() == limit) {
              return elements;
            }
            int start = (int) parser.currentTokenLocation().getCharOffset();
            parser.skipChildren().finishToken();
            elements.add(array.substring(start, (int) parser.currentLocation().getCharOffset()));
          }
          if (parser.nextToken() != null) {
            throw Faults.malformed("more follows the JSON array.");
          }
          return elements;
        });
  }

  private static <T> T read(
      JsonFactory factory, String text, FailableFunction<JsonParser, T, IOException> reading) {
    try (JsonParser parser = factory.createParser(text)) {
      return read(parser, text, reading);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // Jackson's messages quote the input, so neither they nor their exceptions are passed on.
  private static <T> T read(
      JsonParser parser, String text, FailableFunction<JsonParser, T, IOException> reading)
      throws IOException {
    try {
      return reading.apply(parser);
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

  /** Python writes NaN for a missing value of any type, and JSON has no way to pass one on. */
  private static JsonNode finite(JsonNode value) {
    if (value instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(finite(field.getValue())));
    } else if (value instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, finite(array.path(i)));
      }
    }
    return value instanceof NumericNode number && number.isNaN() ? MAPPER.nullNode() : value;
  }

  /** A missing node if the text is not JSON. One that is past the limits is still refused. */
  public static JsonNode tryParse(String text) {
    try {
      return parse(text);
    } catch (InvalidDocumentException e) {
      if (e.code().equals("too_large")) {
        throw e;
      }
      return MAPPER.missingNode();
    }
  }

  /** The object or array that a string or bytes hold as JSON, or else a missing node. */
  public static JsonNode within(JsonNode value) {
    JsonNode held = value;
    for (int i = 0; i < MAX_ENCODINGS && (held.isTextual() || held.isBinary()); i++) {
      String text = held instanceof BinaryNode bytes ? utf8(bytes).orElse("") : held.textValue();
      held = HELD.matcher(text).lookingAt() ? tryParse(text) : MAPPER.missingNode();
    }
    return held.isContainerNode() && !value.isContainerNode() ? held : MAPPER.missingNode();
  }

  /** An object, which may have been encoded again as a string. */
  public static JsonNode parseRecord(String text) {
    JsonNode value = parse(text);
    if (value.isTextual() && value.textValue().stripLeading().startsWith("{")) {
      return parseObject(value.textValue());
    }
    return asObject(value.isTextual() && within(value).isObject() ? within(value) : value);
  }

  /**
   * The string, if a text is one string of JSON with an escape in it. Without one, the quotes may
   * be the writer's own, and do no harm.
   */
  public static Optional<String> escapedString(String text) {
    return text.startsWith("\"") && text.indexOf('\\') >= 0
        ? Optional.ofNullable(tryParse(text).textValue())
        : Optional.empty();
  }

  /** A scalar as text, with bytes read as UTF-8. {@code name} is what a message calls it. */
  public static String text(JsonNode value, String name) {
    return value instanceof BinaryNode bytes
        ? utf8(bytes)
            .orElseThrow(() -> Faults.malformed(name + " is binary data, not text in UTF-8."))
        : value.asText();
  }

  private static Optional<String> utf8(BinaryNode bytes) {
    try {
      return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.binaryValue())).toString())
          .filter(text -> text.indexOf('\0') < 0);
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  public static ObjectNode asRow(JsonNode value) {
    if (value instanceof ObjectNode fields) {
      return fields;
    }
    throw Faults.malformed("expected a row of fields, but found " + kind(value) + ".");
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
      case BINARY -> "bytes";
      case NULL -> "null";
      case MISSING -> "nothing";
      default -> "a " + value.getNodeType().name().toLowerCase(Locale.ROOT);
    };
  }
}
