package io.promptrank.record.avro;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.record.input.Faults;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a schema's rules have Confluent's serializers encrypt. An encrypted field still fits its
 * schema, and would pass for text.
 *
 * @param whole whether all of a record is
 * @param fields their own names, without those of the records that they are in
 */
record Encryption(boolean whole, List<String> fields) {
  private static final Pattern GLOB_PART = Pattern.compile("\\*\\*|[*?]|[^*?]+");

  /** {@code tags} gives those in the schema's text, for each field by its full name. */
  static Encryption of(JsonNode answer, Supplier<Map<String, Set<String>>> tags) {
    boolean whole = !rules(answer, "encodingRules", "ENCRYPT_PAYLOAD").isEmpty();
    List<JsonNode> rules = rules(answer, "domainRules", "ENCRYPT");
    if (rules.isEmpty()) {
      return new Encryption(whole, List.of());
    }
    boolean everyField = rules.stream().anyMatch(rule -> rule.path("tags").isEmpty());
    List<String> chosen = rules.stream().flatMap(rule -> words(rule.path("tags"))).toList();
    List<Pattern> tagged =
        answer
            .at("/metadata/tags")
            .propertyStream()
            .filter(entry -> words(entry.getValue()).anyMatch(chosen::contains))
            .map(entry -> glob(entry.getKey()))
            .toList();
    return new Encryption(
        whole,
        tags.get().entrySet().stream()
            .filter(
                field ->
                    everyField
                        || field.getValue().stream().anyMatch(chosen::contains)
                        || tagged.stream().anyMatch(glob -> glob.matcher(field.getKey()).matches()))
            .map(field -> lastName(field.getKey()))
            .distinct()
            .sorted()
            .toList());
  }

  static String lastName(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }

  /** Refuses a record that is encrypted, or has such a field among those that are needed. */
  void requireClear(Predicate<String> needed) {
    String advice = ", and cannot be read. Publish the text in the clear, to a topic of its own.";
    if (whole) {
      throw Faults.unsupported("it is encrypted by its schema's rule ENCRYPT_PAYLOAD" + advice);
    }
    if (fields.stream().anyMatch(needed)) {
      throw Faults.unsupported(
          "field \"%s\" is encrypted by its schema's rule ENCRYPT%s"
              .formatted(Faults.names(fields.stream().filter(needed).limit(1)), advice));
    }
  }

  private static List<JsonNode> rules(JsonNode answer, String group, String type) {
    return answer
        .path("ruleSet")
        .path(group)
        .valueStream()
        .filter(rule -> rule.path("type").asText().equals(type))
        .filter(rule -> !rule.path("disabled").asBoolean())
        .toList();
  }

  private static Stream<String> words(JsonNode list) {
    return list.valueStream().map(JsonNode::asText);
  }

  /** One star stays within a name, and two go past its dots. */
  private static Pattern glob(String glob) {
    StringBuilder regex = new StringBuilder();
    GLOB_PART
        .matcher(glob)
        .results()
        .map(
            part ->
                switch (part.group()) {
                  case "**" -> ".*";
                  case "*" -> "[^.]*";
                  case "?" -> "[^.]";
                  default -> Pattern.quote(part.group());
                })
        .forEach(regex::append);
    return Pattern.compile(regex.toString());
  }
}
