package io.promptrank.record.avro;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.record.json.Json;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;

/** The tags that a schema's text gives each field for Confluent's rules, by its full name. */
final class FieldTags {
  private static final String TAGS = "confluent:tags";

  private final Map<String, Set<String>> tags = new HashMap<>();

  private FieldTags() {}

  static Map<String, Set<String>> ofAvro(Schema root) {
    FieldTags found = new FieldTags();
    Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Deque<Schema> left = new ArrayDeque<>(List.of(root)); !left.isEmpty(); ) {
      Schema schema = left.pop();
      if (seen.add(schema)) {
        left.addAll(found.addAvro(schema));
      }
    }
    return found.tags;
  }

  /** Gives the schemas inside it. */
  private List<Schema> addAvro(Schema schema) {
    return switch (schema.getType()) {
      case RECORD -> {
        for (Schema.Field field : schema.getFields()) {
          Set<String> own = of(schema.getFullName() + "." + field.name());
          if (field.getObjectProp(TAGS) instanceof List<?> given) {
            given.forEach(tag -> own.add(tag.toString()));
          }
        }
        yield schema.getFields().stream().map(Schema.Field::schema).toList();
      }
      case UNION -> schema.getTypes();
      case ARRAY -> List.of(schema.getElementType());
      case MAP -> List.of(schema.getValueType());
      default -> List.of();
    };
  }

  static Map<String, Set<String>> ofJson(Registered root) {
    FieldTags found = new FieldTags();
    Set<Registered> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Deque<Registered> left = new ArrayDeque<>(List.of(root)); !left.isEmpty(); ) {
      Registered schema = left.pop();
      if (seen.add(schema)) {
        found.addJson("$", Json.parse(schema.text()));
        left.addAll(schema.references().values());
      }
    }
    return found.tags;
  }

  private void addJson(String path, JsonNode schema) {
    JsonNode properties = schema.path("properties");
    for (Map.Entry<String, JsonNode> field : properties.properties()) {
      String name = path + "." + field.getKey();
      Set<String> own = of(name);
      field.getValue().path(TAGS).forEach(tag -> own.add(tag.asText()));
      addJson(name, field.getValue());
    }
    schema.valueStream().filter(part -> !part.equals(properties)).forEach(p -> addJson(path, p));
  }

  private Set<String> of(String field) {
    return tags.computeIfAbsent(field, name -> new HashSet<>());
  }
}
