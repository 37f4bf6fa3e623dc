package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.promptrank.record.avro.RegistryCalls.Answer;
import io.promptrank.record.input.Faults;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** A schema registry with Confluent's API. A schema that was found is not asked for again. */
public final class Registry {
  private static final int CACHED_SCHEMAS = 1000;
  private static final int MAX_REFERENCES = 1000;

  // The registry's error codes.
  private static final Set<Integer> NOT_FOUND = Set.of(40401, 40402, 40403);
  private static final int INVALID_SCHEMA = 42201;

  /** A registered schema; {@code avro} is null if its type is another. */
  record Entry(String type, @Nullable Schema avro) {}

  /** What a registry calls a schema. Older ones have no GUIDs. */
  record Names(int id, @Nullable UUID guid) {}

  private final RegistryCalls calls;
  private final boolean readOnly;
  private final Cache<String, Entry> known =
      Caffeine.newBuilder().maximumSize(CACHED_SCHEMAS).build();

  /** It makes no request yet. */
  public Registry(RegistrySettings settings) throws IOException {
    this.calls = new RegistryCalls(settings);
    this.readOnly = settings.readOnly();
  }

  /** From now on, a request waits for as long as the registry is away, not for a few seconds. */
  public void waitWithoutEnd() {
    calls.waitWithoutEnd();
  }

  /** Whether a request has failed, and none has been answered since. */
  public boolean isAway() {
    return calls.isAway();
  }

  /** Fails unless a registry answers and takes our credentials. */
  public void requireAnswer() throws IOException {
    Answer answer = calls.call("/schemas/ids/" + Integer.MAX_VALUE, null);
    if (!answer.ok() && !NOT_FOUND.contains(answer.code())) {
      throw calls.unexpected(answer.status());
    }
  }

  /** Whether the events' schema is there for a topic. It registers nothing. */
  public boolean hasEventSchema(String topic) throws IOException {
    return lookUp(topic + "-value", request(LocalSchemas.EVENT)).ok();
  }

  /** The schema under {@code /schemas/}, such as {@code ids/7}. */
  Entry find(String path) {
    return known.get(path, Failable.asFunction(this::fetch));
  }

  private Entry fetch(String path) throws IOException {
    JsonNode found = get("/schemas/" + path, path);
    String type = found.path("schemaType").asText("AVRO");
    return new Entry(
        type,
        type.equals("AVRO") ? parse(found, LocalSchemas.parser(), new HashSet<>(), path) : null);
  }

  /** References come first, and each once: several may share one. */
  private Schema parse(JsonNode found, Schema.Parser parser, Set<String> seen, String name)
      throws IOException {
    for (JsonNode reference : found.path("references")) {
      String path =
          subject(reference.path("subject").asText())
              + "/versions/"
              + reference.path("version").asInt();
      if (seen.size() < MAX_REFERENCES && seen.add(path)) {
        parse(get(path, path.substring(1) + ", which " + name + " refers to"), parser, seen, name);
      }
    }
    try {
      return parser.parse(found.path("schema").asText());
    } catch (RuntimeException e) {
      // For an unknown name, the parser throws a NullPointerException.
      throw Faults.unknownSchema("the registry's schema " + name + " is not valid Avro.");
    }
  }

  private JsonNode get(String path, String name) throws IOException {
    Answer answer = calls.call(path, null);
    if (NOT_FOUND.contains(answer.code())) {
      throw Faults.unknownSchema(
          "the registry has no schema "
              + name
              + ". Check that its producer uses the same --schema-registry.");
    }
    if (!answer.ok() || !answer.body().path("schema").isTextual()) {
      throw calls.unexpected(answer.status());
    }
    return answer.body();
  }

  /** Looks first, so that a schema that is there needs no right to write. */
  Names names(String subject, Schema schema) throws IOException {
    JsonNode body = request(schema);
    Answer answer = lookUp(subject, body);
    if (NOT_FOUND.contains(answer.code())) {
      answer = calls.call(subject(subject) + "/versions", body);
    }
    if (answer.status() == 409 || answer.code() == INVALID_SCHEMA) {
      throw calls.failure(
          "refused the events' schema as %s \"%s\". Choose another --output-topic."
              .formatted(
                  answer.status() == 409 ? "incompatible with that of" : "invalid for", subject));
    }
    if (!answer.ok() || !answer.body().path("id").isInt()) {
      throw calls.unexpected(answer.status());
    }
    JsonNode guid = answer.body().path("guid");
    return new Names(
        answer.body().path("id").intValue(),
        guid.isTextual() ? UUID.fromString(guid.textValue()) : null);
  }

  private Answer lookUp(String subject, JsonNode request) throws IOException {
    Answer answer = calls.call(subject(subject), request);
    if (readOnly && NOT_FOUND.contains(answer.code())) {
      throw calls.failure(
          "lacks the events' schema under \"%s\". Register schemas/event.avsc there, or leave out --schema-registry-read-only."
              .formatted(subject));
    }
    return answer;
  }

  private static JsonNode request(Schema schema) {
    return JsonNodeFactory.instance.objectNode().put("schema", schema.toString());
  }

  private static String subject(String name) {
    return "/subjects/" + URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }
}
