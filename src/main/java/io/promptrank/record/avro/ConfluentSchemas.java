package io.promptrank.record.avro;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.record.avro.RegistryCalls.Answer;
import io.promptrank.record.input.Faults;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fetches schemas by Confluent's API. */
record ConfluentSchemas(RegistryCalls calls) {
  /** The schema under {@code /schemas/}, such as {@code ids/7}. */
  Registered fetch(String name, @Nullable String subject) throws IOException {
    String path = "/schemas/" + name;
    Answer answer = ask(path, subject);
    if (answer.forbidden() && subject != null) {
      requireRightTo(subject);
      // The login may have been refused a moment ago, and no longer be.
      answer = ask(path, subject);
      if (answer.forbidden()) {
        requireRightTo(subject);
        throw Faults.unknownSchema(
            "the registry has no schema %s that this login may read (HTTP 403). Check that its producer uses the same --schema-registry, or grant the right to read its subject."
                .formatted(name));
      }
    }
    return resolve(answer, path, "", new SchemaWalk(name));
  }

  /**
   * One id means another schema in each context, and the subject tells which. But a producer may
   * name its subjects otherwise.
   */
  private Answer ask(String path, @Nullable String subject) throws IOException {
    if (subject != null && path.startsWith("/schemas/ids/")) {
      Answer answer = calls.get(path + "?subject=" + RegistryCalls.encoded(subject));
      if (answer.ok()) {
        return answer;
      }
    }
    return calls.get(path);
  }

  /**
   * Redpanda forbids an unknown id just as it does a login without rights. The record is to blame
   * only if the schemas of its own topic may be read.
   */
  private void requireRightTo(String subject) throws IOException {
    Answer answer = calls.get(RegistryCalls.subject(subject) + "/versions/latest");
    if (answer.forbidden()) {
      throw calls.failure(
          "refused access (HTTP 403). Check the login, and grant it the right to read subject \"%s\"."
              .formatted(subject));
    }
    if (!answer.ok() && !answer.notFound()) {
      throw calls.unexpected(answer);
    }
  }

  /** {@code context} is that of the schema which refers to this one, such as {@code :.sales:}. */
  private Registered resolve(Answer answer, String path, String context, SchemaWalk walk)
      throws IOException {
    if (answer.notFound()) {
      throw walk.lacking(path);
    }
    JsonNode found = answer.body();
    if (!answer.ok() || !found.path("schema").isTextual()) {
      throw calls.unexpected(answer);
    }
    String own = contextOf(found.path("subject").asText(), context);
    Map<String, Registered> references = new LinkedHashMap<>();
    for (JsonNode reference : found.path("references")) {
      String named = reference.path("subject").asText();
      String subject = contextOf(named, "").isEmpty() ? own + named : named;
      String at = RegistryCalls.subject(subject) + "/versions/" + reference.path("version").asInt();
      references.put(
          reference.path("name").asText(),
          walk.reference(
              at,
              () -> resolve(calls.get(at + "?deleted=true"), at, contextOf(subject, ""), walk)));
    }
    return new Registered(
        found.path("schemaType").asText("AVRO"), found.path("schema").asText(), references, found);
  }

  private static String contextOf(String subject, String otherwise) {
    int end = subject.startsWith(":.") ? subject.indexOf(':', 1) : -1;
    return end < 0 ? otherwise : subject.substring(0, end + 1);
  }
}
