package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Document;
import io.promptrank.document.Kind;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import io.promptrank.document.Warning;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.LanguageCodes;
import io.promptrank.record.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;

/** The options that a record sets for itself, and the warnings that they earn. */
public record RecordOptions(Options options, List<Warning> warnings) {
  public static final RecordOptions NONE = new RecordOptions(Options.NONE, List.of());

  private static final Set<String> PHRASE_LISTS =
      Set.of("stop_phrases", "boost_phrases", "vocabulary");
  private static final int MAX_PHRASES = 10_000;
  private static final int MAX_PHRASE_LENGTH = 200;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d{1,20}(?:\\.\\d{0,30})?|\\.\\d{1,30})(?:e[-+]?\\d{1,3})?");

  /** From a URL's query, in which a list repeats its name. */
  public static RecordOptions ofParameters(Map<String, List<String>> parameters) {
    ObjectNode options = Json.object();
    parameters.forEach(
        (given, values) -> {
          String name = given.strip().toLowerCase(Locale.ROOT).replace('-', '_');
          if (PHRASE_LISTS.contains(name)) {
            values.forEach(options.withArrayProperty(name)::add);
          } else if (!String.join("", values).isBlank()) {
            options.put(
                name,
                name.equals("kinds") ? String.join(",", values) : values.get(values.size() - 1));
          }
        });
    return parse(options);
  }

  /** Gives the document these options where it has none of its own. */
  Decoded under(Decoded read) {
    try {
      Document document = read.document().with(read.document().options().orElse(options));
      List<Warning> all = Stream.concat(read.warnings().stream(), warnings.stream()).toList();
      return new Decoded(read.id(), document, all, read.row(), read.source());
    } catch (IllegalArgumentException e) {
      throw Faults.invalidOption(e.getMessage() + ".");
    }
  }

  /** A cell of CSV or a database's column gives the object as a string. */
  static RecordOptions parse(JsonNode field) {
    String text = field.isTextual() ? field.textValue().strip() : "?";
    if (text.isEmpty()) {
      return NONE;
    }
    JsonNode given = text.startsWith("{") ? Json.parseObject(text) : field;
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
      case "top_concepts" -> with(options.withTopConcepts(wholeNumber(name, value)));
      case "min_concept_score" -> with(options.withMinConceptScore(number(name, value)));
      case "min_words" -> with(options.withMinWords(wholeNumber(name, value)));
      case "max_words" -> with(options.withMaxWords(wholeNumber(name, value)));
      case "stop_phrases" -> with(options.withStopPhrases(phrases(name, value)));
      case "boost_phrases" -> with(options.withBoostPhrases(phrases(name, value)));
      case "vocabulary" -> with(options.withVocabulary(phrases(name, value)));
      case "language" -> with(options.withLanguage(LanguageCodes.of(string(name, value))));
      case "markup" -> with(options.withMarkup(markup(string(name, value))));
      case "kinds" -> with(options.withKinds(kinds(value)));
      case "cleaning" -> with(options.withCleaning(truth(name, value)));
      default -> new RecordOptions(options, List.of(Warning.UNKNOWN_OPTION));
    };
  }

  private RecordOptions with(Options changed) {
    return new RecordOptions(changed, warnings);
  }

  private static List<String> phrases(String name, JsonNode list) {
    if (!list.isArray()) {
      throw new IllegalArgumentException(
          name + " is " + Json.kind(list) + ", not an array of strings");
    }
    if (list.size() > MAX_PHRASES) {
      throw new IllegalArgumentException(
          "%s has %s phrases, over the limit of %s. Give a longer list with --%s"
              .formatted(name, list.size(), MAX_PHRASES, name.replace('_', '-')));
    }
    List<String> phrases = new ArrayList<>();
    for (JsonNode element : list) {
      String phrase = string("a phrase in " + name, element).strip();
      int length = phrase.codePointCount(0, phrase.length());
      if (length > MAX_PHRASE_LENGTH) {
        throw new IllegalArgumentException(
            "a phrase in %s has %s characters, over the limit of %s"
                .formatted(name, length, MAX_PHRASE_LENGTH));
      }
      if (length > 0) {
        phrases.add(phrase);
      }
    }
    return phrases;
  }

  private static Markup markup(String name) {
    for (Markup markup : Markup.values()) {
      if (markup.name().equalsIgnoreCase(name.strip())) {
        return markup;
      }
    }
    throw new IllegalArgumentException("markup must be auto, plain, html or markdown");
  }

  private static String string(String name, JsonNode value) {
    if (!value.isTextual()) {
      throw new IllegalArgumentException(name + " is " + Json.kind(value) + ", not a string");
    }
    return value.textValue();
  }

  /** An array, or one string as on the command line. */
  private static List<Kind> kinds(JsonNode value) {
    List<String> names =
        value.isTextual() ? List.of(value.textValue().split(",", -1)) : phrases("kinds", value);
    if (!names.stream()
        .allMatch(name -> EnumUtils.isValidEnumIgnoreCase(Kind.class, name.strip()))) {
      throw new IllegalArgumentException("kinds must have name, term or both");
    }
    return names.stream()
        .map(name -> EnumUtils.getEnumIgnoreCase(Kind.class, name.strip()))
        .toList();
  }

  /** A form, a header or a map of strings has no other way to give a number or a truth. */
  private static JsonNode unquoted(JsonNode value) {
    String text = value.isTextual() ? value.textValue().strip().toLowerCase(Locale.ROOT) : "";
    return text.matches("true|false")
        ? BooleanNode.valueOf(text.equals("true"))
        : NUMBER.matcher(text).matches() ? DecimalNode.valueOf(new BigDecimal(text)) : value;
  }

  private static boolean truth(String name, JsonNode given) {
    JsonNode value = unquoted(given);
    if (!value.isBoolean()) {
      throw new IllegalArgumentException(name + " is " + Json.kind(value) + ", not true or false");
    }
    return value.booleanValue();
  }

  private static double number(String name, JsonNode given) {
    JsonNode value = unquoted(given);
    if (!value.isNumber()) {
      throw new IllegalArgumentException(name + " is " + Json.kind(value) + ", not a number");
    }
    return value.doubleValue();
  }

  private static int wholeNumber(String name, JsonNode value) {
    double number = number(name, value);
    if (number != (int) number) {
      throw new IllegalArgumentException(
          name + " is " + unquoted(value).asText() + ", not a whole number within range");
    }
    return (int) number;
  }
}
