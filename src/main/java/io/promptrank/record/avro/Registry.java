package io.promptrank.record.avro;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.promptrank.record.avro.RegistryCalls.Answer;
import java.io.IOException;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableSupplier;
import org.jspecify.annotations.Nullable;

/** A schema registry with Confluent's API. A schema that was found is not asked for again. */
public final class Registry {
  private static final int CACHED_SCHEMAS = 1000;
  private static final Pattern APICURIO = Pattern.compile("(.*/apis)/ccompat/v\\d+");

  // The registry's error codes.
  private static final int INVALID_SCHEMA = 42201;
  private static final int NOT_PERMITTED = 42205;

  /** One id may mean another schema under each subject. */
  private record Asked(String name, @Nullable String subject) {}

  /** What a registry calls a schema. Older ones have no GUIDs. */
  record Names(int id, @Nullable UUID guid) {}

  private final RegistryCalls calls;
  private final boolean readOnly;
  private final @Nullable ApicurioSchemas apicurio;
  private final Cache<Asked, WriterSchema> known =
      Caffeine.newBuilder().maximumSize(CACHED_SCHEMAS).build();

  /** It makes no request yet. */
  public Registry(RegistrySettings settings) throws IOException {
    this.calls = new RegistryCalls(settings);
    this.readOnly = settings.readOnly();
    Matcher url = APICURIO.matcher(settings.base());
    this.apicurio =
        url.matches() ? new ApicurioSchemas(calls, url.group(1) + "/registry/v2") : null;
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
    Answer answer = calls.get("/schemas/ids/" + Integer.MAX_VALUE);
    if (answer.forbidden()) {
      // Redpanda forbids an unknown id, but lists subjects for any good login.
      answer = calls.get("/subjects?subjectPrefix=promptrank");
    }
    if (!answer.ok() && !answer.notFound()) {
      throw calls.unexpected(answer);
    }
  }

  /** Whether the events' schema is there for a topic. It registers nothing. */
  public boolean hasEventSchema(String topic) throws IOException {
    String subject = topic + "-value";
    if (lookUp(subject, request(LocalSchemas.EVENT)).ok()) {
      return true;
    }
    Answer mode = calls.get("/mode/" + RegistryCalls.encoded(subject) + "?defaultToGlobal=true");
    if (mode.body().path("mode").asText().matches("READONLY.*|IMPORT")) {
      throw closedTo(subject);
    }
    return false;
  }

  /**
   * The schema under {@code /schemas/}, such as {@code ids/7}.
   *
   * @param subject the usual one for the record's topic, if that is known
   */
  WriterSchema find(String name, @Nullable String subject) {
    return cached(new Asked(name, subject), () -> new ConfluentSchemas(calls).fetch(name, subject));
  }

  boolean isApicurio() {
    return apicurio != null;
  }

  /** A schema by one of Apicurio's own ids, such as {@code globalIds/7}. */
  WriterSchema findInApicurio(String name) {
    return cached(new Asked(name, null), () -> requireNonNull(apicurio).fetch(name));
  }

  private WriterSchema cached(Asked asked, FailableSupplier<Registered, IOException> fetch) {
    return known.get(asked, key -> WriterSchema.of(key.name(), Failable.get(fetch)));
  }

  /** Looks first, so that a schema that is there needs no right to write. */
  Names names(String subject, Schema schema) throws IOException {
    JsonNode body = request(schema);
    Answer answer = lookUp(subject, body);
    if (answer.notFound()) {
      answer = calls.post(RegistryCalls.subject(subject) + "/versions", body);
    }
    if (answer.forbidden() || answer.code() == NOT_PERMITTED) {
      throw closedTo(subject);
    }
    if (answer.status() == 409 || answer.code() == INVALID_SCHEMA) {
      throw calls.failure(
          "refused the events' schema as %s \"%s\". Choose another --output-topic."
              .formatted(
                  answer.status() == 409 ? "incompatible with that of" : "invalid for", subject));
    }
    if (!answer.ok() || !answer.body().path("id").isInt()) {
      throw calls.unexpected(answer);
    }
    JsonNode guid = answer.body().path("guid");
    return new Names(
        answer.body().path("id").intValue(),
        guid.isTextual() ? UUID.fromString(guid.textValue()) : null);
  }

  private Answer lookUp(String subject, JsonNode request) throws IOException {
    Answer answer = calls.post(RegistryCalls.subject(subject), request);
    if (answer.forbidden()) {
      throw calls.unexpected(answer);
    }
    if (readOnly && answer.notFound()) {
      throw calls.failure(
          "lacks the events' schema under \"%s\". Register schemas/event.avsc there, or leave out --schema-registry-read-only."
              .formatted(subject));
    }
    return answer;
  }

  private static JsonNode request(Schema schema) {
    return JsonNodeFactory.instance.objectNode().put("schema", schema.toString());
  }

  private IOException closedTo(String subject) {
    return calls.failure(
        "lacks the events' schema under \"%s\", and is read-only there, or to this login. Have schemas/event.avsc registered there, or choose --avro-framing single-object."
            .formatted(subject));
  }
}
