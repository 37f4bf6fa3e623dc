package io.promptrank.record.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.promptrank.record.avro.RegistryCalls.Answer;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Fetches schemas by Apicurio's own API. Its copy of Confluent's knows only one of its two kinds of
 * id, and which one is a setting of the server.
 *
 * @param api the URL of version 2, which Apicurio 3 serves too
 */
record ApicurioSchemas(RegistryCalls calls, String api) {
  /** A wrong path has the same status and code. */
  private static final Pattern LACKING = Pattern.compile("(Artifact|Version|Content)NotFound");

  /** The schema under {@code /ids/}, such as {@code globalIds/7}. */
  Registered fetch(String name) throws IOException {
    return fetch("/ids/" + name, new SchemaWalk(name));
  }

  private Registered fetch(String path, SchemaWalk walk) throws IOException {
    Answer schema = calls.getAt(api + path);
    JsonNode said = schema.body();
    if (schema.status() == 404
        && LACKING.matcher(said.path("name").asText(said.path("detail").asText())).find()) {
      throw walk.lacking(path);
    }
    if (!schema.ok()) {
      throw calls.unexpected(schema);
    }
    Map<String, Registered> references = new LinkedHashMap<>();
    for (JsonNode reference : references(path)) {
      String at =
          "/groups/%s/artifacts/%s/versions/%s"
              .formatted(
                  RegistryCalls.encoded(reference.path("groupId").asText("default")),
                  RegistryCalls.encoded(reference.path("artifactId").asText()),
                  RegistryCalls.encoded(reference.path("version").asText()));
      references.put(reference.path("name").asText(), walk.reference(at, () -> fetch(at, walk)));
    }
    return new Registered(typeOf(said), schema.text(), references, MissingNode.getInstance());
  }

  /** The first releases of Apicurio 2 have no references. */
  private JsonNode references(String path) throws IOException {
    Answer answer = calls.getAt(api + path + "/references");
    if (!answer.ok() && answer.status() != 404) {
      throw calls.unexpected(answer);
    }
    return answer.ok() ? answer.body() : MissingNode.getInstance();
  }

  /** The answer is the bare text, with one media type for Avro and JSON Schema. */
  private static String typeOf(JsonNode schema) {
    if (schema.isMissingNode()) {
      return "PROTOBUF";
    }
    boolean json =
        schema.has("$schema")
            || schema.has("properties")
            || schema.path("type").asText().equals("object");
    return json && !schema.has("fields") ? "JSON" : "AVRO";
  }
}
