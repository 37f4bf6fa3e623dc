package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** A schema registry on loopback, in memory, under Apicurio's path. */
public final class RegistryStub implements AutoCloseable {
  private static final String BASE = "/apis/ccompat/v7";
  private static final String OWN_API = "/apis/registry/v2";
  private static final JsonMapper JSON = new JsonMapper();

  /** Each as {@code GET /schemas/ids/1}. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  /** If not zero, the status of every answer. */
  public volatile int failWith;

  /** If not null, the Authorization header that a request must have. */
  public volatile String authorization;

  /** Other headers that a request must have. */
  volatile Map<String, String> headers = Map.of();

  /** If not null, the subjects that the login may read, under Redpanda's rules. */
  volatile Set<String> readable;

  volatile String mode = "READWRITE";

  /** It runs as each request is answered. */
  volatile Runnable afterRequest = () -> {};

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
    return new Frames(new Registry(RegistrySettings.of(url())), List.of());
  }

  /**
   * Gives its id, which counts within the context of a subject such as {@code :.sales:notes}. It
   * refers to each of {@code references}: a subject's first version, or one as in {@code notes@2}.
   */
  public int add(String subject, String type, String schema, String... references) {
    ObjectNode body = JSON.createObjectNode().put("schema", schema);
    if (!type.equals("AVRO")) {
      body.put("schemaType", type);
    }
    for (String reference : references) {
      String[] parts = (reference + "@1").split("@", -1);
      body.withArrayProperty("references")
          .addObject()
          .put("name", parts[0])
          .put("subject", parts[0])
          .put("version", Integer.parseInt(parts[1]));
    }
    return register(subject, body).path("id").asInt();
  }

  /** Gives the last schema more fields, such as a {@code ruleSet} or {@code deleted}. */
  synchronized void amend(String json) throws IOException {
    schemas.get(schemas.size() - 1).setAll((ObjectNode) JSON.readTree(AvroBytes.quoted(json)));
  }

  private synchronized ObjectNode register(String subject, ObjectNode body) {
    long version = schemas.stream().filter(is("subject", subject)).count() + 1;
    String context = subject.substring(0, subject.lastIndexOf(':') + 1);
    schemas.add(body.put("context", context));
    return body.put("subject", subject)
        .put("version", version)
        .put("id", schemas.stream().filter(is("context", context)).count())
        .put("guid", new UUID(7, schemas.size()).toString())
        .put("globalId", 100 + schemas.size());
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      JsonNode answer;
      if (failWith != 0) {
        answer = error(failWith * 100);
      } else if (!isLoggedIn(exchange.getRequestHeaders())) {
        answer = error(40100);
      } else if (path.startsWith(OWN_API)) {
        answer = asApicurio(path.substring(OWN_API.length() + 1).split("/", -1));
      } else if (!path.startsWith(BASE)) {
        answer = error(40400);
      } else {
        answer =
            answer(
                path.substring(BASE.length() + 1).split("/", -1),
                String.valueOf(exchange.getRequestURI().getQuery()),
                JSON.readTree(exchange.getRequestBody()));
      }
      requests.add(exchange.getRequestMethod() + " " + path.replace(BASE, ""));
      afterRequest.run();
      byte[] bytes = (answer.isTextual() ? answer.asText() : answer.toString()).getBytes(UTF_8);
      int code = answer.path("error_code").asInt(200);
      exchange.getResponseHeaders().add("Content-Type", "application/vnd.schemaregistry.v1+json");
      exchange.sendResponseHeaders(code < 1000 ? code : code / 100, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private boolean isLoggedIn(Headers given) {
    return (authorization == null || authorization.equals(given.getFirst("Authorization")))
        && headers.keySet().stream()
            .allMatch(name -> headers.get(name).equals(given.getFirst(name)));
  }

  private synchronized JsonNode answer(String[] path, String query, JsonNode body) {
    if (path[0].equals("schemas")) {
      Optional<ObjectNode> found =
          path[1].equals("ids") ? byId(path[2], query) : find(is("guid", path[2]));
      return found
          .filter(schema -> mayRead(schema.path("subject").asText()))
          .orElse(error(readable == null ? 40403 : 403));
    }
    if (path[0].equals("mode")) {
      return JSON.createObjectNode().put("mode", mode);
    }
    if (path.length == 1) {
      return JSON.createArrayNode();
    }
    if (!mayRead(path[1])) {
      return error(403);
    }
    if (path.length == 4) {
      return find(is("subject", path[1]).and(is("version", path[3].replace("latest", "1"))))
          .filter(schema -> !schema.has("deleted") || query.equals("deleted=true"))
          .orElse(error(40402));
    }
    Optional<ObjectNode> same =
        find(is("subject", path[1]).and(is("schema", body.path("schema").asText())));
    if (same.isPresent() || path.length == 2) {
      return same.orElse(error(40403));
    }
    if (mode.equals("READONLY")) {
      return error(42205);
    }
    return path[1].startsWith("taken") ? error(40900) : register(path[1], (ObjectNode) body);
  }

  /** In any context that has it under the subject, or else in the default one. */
  private Optional<ObjectNode> byId(String id, String query) {
    return find(is("id", id)
            .and(
                one ->
                    query.equals("subject=" + one.path("subject").asText().replaceAll(".*:", ""))))
        .or(() -> find(is("id", id).and(is("context", ""))));
  }

  private boolean mayRead(String subject) {
    return readable == null || readable.contains(subject);
  }

  /** Its own API: a schema is bare text, and its references are a resource of their own. */
  private synchronized JsonNode asApicurio(String[] path) {
    Optional<ObjectNode> found =
        path[0].equals("ids")
            ? find(is(path[1].equals("globalIds") ? "globalId" : "id", path[2]))
            : find(is("subject", path[3]).and(is("version", path[5])))
                .filter(schema -> path[1].equals("default"));
    if (found.isEmpty()) {
      return error(404).put("name", "ArtifactNotFoundException");
    }
    if (!path[path.length - 1].equals("references")) {
      return found.get().path("schema");
    }
    ArrayNode references = JSON.createArrayNode();
    for (JsonNode reference : found.get().path("references")) {
      references
          .addObject()
          .putNull("groupId")
          .put("name", reference.path("name").asText())
          .put("artifactId", reference.path("subject").asText())
          .put("version", reference.path("version").asText());
    }
    return references;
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
