package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Requests to a schema registry, repeated while it is away. Redirects are not followed. */
final class RegistryCalls {
  private static final Logger LOG = LoggerFactory.getLogger(Registry.class);
  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);
  private static final Duration ANSWER = Duration.ofSeconds(10);
  private static final Duration WAIT_AT_START = Duration.ofSeconds(5);
  private static final long FIRST_PAUSE_MS = 100;
  private static final long LONGEST_PAUSE_MS = 5000;
  private static final JsonMapper JSON = new JsonMapper();
  private static final Set<Integer> NOT_FOUND = Set.of(40401, 40402, 40403);
  private static final Pattern CERTIFICATE_ALERT =
      Pattern.compile("Received fatal alert: \\w*(certificate|unknown_ca)");

  /** {@code body} is missing if the text is not JSON. */
  record Answer(int status, String text, JsonNode body) {
    boolean ok() {
      return status / 100 == 2;
    }

    boolean forbidden() {
      return status == 403;
    }

    /** Whether a subject, a version or a schema is. A wrong path has another code. */
    boolean notFound() {
      return NOT_FOUND.contains(code());
    }

    int code() {
      return body.path("error_code").asInt();
    }
  }

  private final RegistrySettings settings;
  private final HttpClient client;
  private final AtomicBoolean away = new AtomicBoolean();
  private volatile boolean endless;

  RegistryCalls(RegistrySettings settings) throws IOException {
    this.settings = settings;
    // A file that cannot be read shows at start.
    var unused = settings.login();
    HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    settings.tls().context().ifPresent(builder::sslContext);
    this.client = builder.build();
  }

  static String subject(String name) {
    return "/subjects/" + encoded(name);
  }

  static String encoded(String part) {
    return URLEncoder.encode(part, UTF_8).replace("+", "%20");
  }

  void waitWithoutEnd() {
    endless = true;
  }

  boolean isAway() {
    return away.get();
  }

  Answer get(String path) throws IOException {
    return call(() -> confluent(path));
  }

  Answer post(String path, JsonNode body) throws IOException {
    return call(
        () ->
            confluent(path)
                .header("Content-Type", MEDIA_TYPE)
                .POST(BodyPublishers.ofString(body.toString())));
  }

  /** For another API of the same server. */
  Answer getAt(String url) throws IOException {
    return call(() -> HttpRequest.newBuilder(URI.create(url)));
  }

  private HttpRequest.Builder confluent(String path) {
    return HttpRequest.newBuilder(URI.create(settings.base() + path))
        .header("Accept", MEDIA_TYPE + ", application/json");
  }

  /** It gives any answer but a passing failure or a 401. */
  private Answer call(Supplier<HttpRequest.Builder> request) throws IOException {
    try {
      return repeat(request);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("had not answered by the time to stop.");
    }
  }

  private Answer repeat(Supplier<HttpRequest.Builder> request)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    for (long pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      String trouble;
      try {
        HttpResponse<byte[]> response = send(loggedIn(request.get()));
        if (!PASSING.contains(response.statusCode())) {
          if (away.getAndSet(false)) {
            LOG.info("The schema registry at {} is back.", settings);
          }
          return answer(response);
        }
        trouble = "HTTP " + response.statusCode();
      } catch (TimeoutException e) {
        trouble = "no answer in " + ANSWER.toSeconds() + " s";
      } catch (ExecutionException e) {
        trouble = trouble(e);
      }
      if (endless && !away.getAndSet(true)) {
        LOG.warn("Waiting for the schema registry at {} ({}).", settings, trouble);
      }
      if (!endless && System.nanoTime() - start > WAIT_AT_START.toNanos()) {
        throw failure("is away (" + trouble + "). Check --schema-registry.");
      }
      Thread.sleep(pause);
    }
  }

  private HttpRequest loggedIn(HttpRequest.Builder request) throws IOException {
    settings.login().forEach(request::header);
    return request.build();
  }

  /** The request's own timeout would not cover a body that stalls. */
  private HttpResponse<byte[]> send(HttpRequest request)
      throws InterruptedException, ExecutionException, TimeoutException {
    CompletableFuture<HttpResponse<byte[]>> response =
        client.sendAsync(request, BodyHandlers.ofByteArray());
    try {
      return response.get(ANSWER.toMillis(), TimeUnit.MILLISECONDS);
    } finally {
      response.cancel(true);
    }
  }

  private String trouble(ExecutionException failure) throws IOException {
    if (ExceptionUtils.indexOfType(failure, CertificateException.class) >= 0) {
      throw failure(
          "has a certificate that is not trusted, or is for another name. Give its authority with --schema-registry-ca.");
    }
    if (ExceptionUtils.stream(failure)
        .anyMatch(cause -> CERTIFICATE_ALERT.matcher(String.valueOf(cause.getMessage())).find())) {
      throw failure(
          "wants a client certificate that it trusts. Give one with --schema-registry-keystore.");
    }
    // Some servers hang up without an alert.
    return failure.getCause() instanceof ConnectException || !settings.base().matches("(?i)https.*")
        ? "no connection"
        : "TLS failed, as it does if --schema-registry-keystore is needed";
  }

  private Answer answer(HttpResponse<byte[]> response) throws IOException {
    String text = new String(response.body(), UTF_8);
    Answer answer = new Answer(response.statusCode(), text, json(text));
    if (answer.status() == 401) {
      throw unexpected(answer);
    }
    return answer;
  }

  private static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return JSON.missingNode();
    }
  }

  IOException unexpected(Answer answer) {
    int status = answer.status();
    return failure(
        status == 401 || answer.forbidden()
            ? "refused access (HTTP %d). Check --schema-registry-user and its password, or the token."
                .formatted(status)
            : "gave an answer that is not a registry's (HTTP %d). Check --schema-registry, and its path."
                .formatted(status));
  }

  IOException failure(String what) {
    return new IOException("The schema registry at " + settings + " " + what);
  }
}
