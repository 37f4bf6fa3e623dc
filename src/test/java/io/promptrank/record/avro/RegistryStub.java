package io.promptrank.record.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** A schema registry on loopback, in memory, under Apicurio's path. */
public final class RegistryStub implements AutoCloseable {
  private static final String BASE = "/apis/ccompat/v7";
  private static final JsonMapper JSON = new JsonMapper();

  /** Each as {@code GET /schemas/ids/1}. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  /** If not zero, the status of every answer. */
  public volatile int failWith;

  /** If not null, the Authorization header that a request must have. */
  public volatile String authorization;

  private final List<ObjectNode> schemas = new ArrayList<>();
  private final HttpServer server;

  public RegistryStub() throws IOException {
    this(HttpServer.create(), 0);
  }

  RegistryStub(HttpServer server, int port) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  /** Serves on the given port, for trials with other clients. */
  public static void main(String[] args) throws IOException {
    System.out.println(new RegistryStub(HttpServer.create(), Integer.parseInt(args[0])).url());
  }

  public String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort()
        + BASE;
  }

  public Frames frames() throws IOException {
    return new Frames(
        new Registry(new RegistrySettings(url(), null, null, null, null, false)), List.of());
  }

  /** Gives its id. It refers to the first version of each of {@code references}. */
  public int add(String subject, String type, String schema, String... references) {
    ObjectNode body = JSON.createObjectNode().put("schema", schema);
    if (!type.equals("AVRO")) {
      body.put("schemaType", type);
    }
    for (String reference : references) {
      body.withArrayProperty("references")
          .addObject()
          .put("name", reference)
          .put("subject", reference)
          .put("version", 1);
    }
    return register(subject, body).path("id").asInt();
  }

  private synchronized ObjectNode register(String subject, ObjectNode body) {
    long version = schemas.stream().filter(is("subject", subject)).count() + 1;
    schemas.add(body);
    return body.put("subject", subject)
        .put("version", version)
        .put("id", schemas.size())
        .put("guid", new UUID(7, schemas.size()).toString());
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      ObjectNode answer;
      if (failWith != 0) {
        answer = error(failWith * 100);
      } else if (authorization != null
          && !authorization.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
        answer = error(40100);
      } else if (!path.startsWith(BASE)) {
        answer = error(40400);
      } else {
        answer =
            answer(
                path.substring(BASE.length() + 1).split("/", -1),
                JSON.readTree(exchange.getRequestBody()));
      }
      requests.add(exchange.getRequestMethod() + " " + path.replace(BASE, ""));
      byte[] bytes = JSON.writeValueAsBytes(answer);
      exchange.getResponseHeaders().add("Content-Type", "application/vnd.schemaregistry.v1+json");
      exchange.sendResponseHeaders(answer.path("error_code").asInt(20000) / 100, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private synchronized ObjectNode answer(String[] path, JsonNode body) {
    if (path[0].equals("schemas")) {
      return find(is(path[1].equals("ids") ? "id" : "guid", path[2])).orElse(error(40403));
    }
    if (path.length == 4) {
      return find(is("subject", path[1]).and(is("version", path[3]))).orElse(error(40402));
    }
    Optional<ObjectNode> same =
        find(is("subject", path[1]).and(is("schema", body.path("schema").asText())));
    return same.orElseGet(
        () ->
            path.length == 2
                ? error(40403)
                : path[1].startsWith("taken")
                    ? error(40900)
                    : register(path[1], (ObjectNode) body));
  }

  private Optional<ObjectNode> find(Predicate<ObjectNode> wanted) {
    return schemas.stream().filter(wanted).findFirst();
  }

  private static Predicate<ObjectNode> is(String field, String value) {
    return schema -> schema.path(field).asText().equals(value);
  }

  private static ObjectNode error(int code) {
    return JSON.createObjectNode().put("error_code", code).put("message", "refused");
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
