package io.promptrank.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.promptrank.record.json.Json;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;

/** Holds responses against schemas/openapi.json. */
final class OpenApi {
  private static final JsonNode DESCRIPTION = read("openapi.json");
  private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();

  private OpenApi() {}

  private static JsonNode read(String name) {
    return Json.parse(Failable.get(() -> Files.readString(Path.of("schemas", name))));
  }

  /** A path or a method that it does not describe is let through. */
  static HttpResponse<String> checked(HttpResponse<String> response) {
    JsonNode operation =
        DESCRIPTION
            .path("paths")
            .path(response.uri().getPath())
            .path(response.request().method().toLowerCase(Locale.ROOT));
    if (operation.isMissingNode()) {
      return response;
    }
    JsonNode described =
        resolved(operation.path("responses").path(String.valueOf(response.statusCode())));
    String type = response.headers().firstValue("Content-Type").orElseThrow().split(";", -1)[0];
    assertThat(described.path("content").has(type))
        .as("%s as %s is described", response, type)
        .isTrue();
    described
        .path("headers")
        .fieldNames()
        .forEachRemaining(
            name -> assertThat(response.headers().firstValue(name)).as(name).isPresent());
    if (type.endsWith("json")) {
      var schema =
          SCHEMAS.computeIfAbsent(
              described.path("content").path(type).path("schema"),
              SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)::getSchema);
      assertThat(schema.validate(Json.parse(response.body()))).as(response.body()).isEmpty();
    }
    return response;
  }

  private static JsonNode resolved(JsonNode node) {
    if (node.has("$ref")) {
      String target = node.get("$ref").asText();
      return resolved(
          target.startsWith("#")
              ? DESCRIPTION.requiredAt(target.substring(1))
              : ((ObjectNode) read(target)).without("$schema"));
    }
    JsonNode copy = node.deepCopy();
    if (copy instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(resolved(field.getValue())));
    } else if (copy instanceof ArrayNode array) {
      IntStream.range(0, array.size()).forEach(i -> array.set(i, resolved(array.get(i))));
    }
    return copy;
  }
}
