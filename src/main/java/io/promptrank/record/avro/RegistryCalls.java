package io.promptrank.record.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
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

  record Answer(int status, JsonNode body) {
    boolean ok() {
      return status / 100 == 2;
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
    var unused = settings.authorization();
    HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    Path trusted = settings.trusted();
    this.client = (trusted == null ? builder : builder.sslContext(trusting(trusted))).build();
  }

  private static SSLContext trusting(Path pem) throws IOException {
    try (InputStream certificates = Files.newInputStream(pem)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate one :
          CertificateFactory.getInstance("X.509").generateCertificates(certificates)) {
        store.setCertificateEntry(String.valueOf(store.size()), one);
      }
      if (store.size() == 0) {
        throw new CertificateException();
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException(pem + ": not a file of PEM certificates.", e);
    }
  }

  void waitWithoutEnd() {
    endless = true;
  }

  boolean isAway() {
    return away.get();
  }

  /** A POST if there is a body. It gives any answer but a passing failure or a refused login. */
  Answer call(String path, @Nullable JsonNode body) throws IOException {
    try {
      return repeat(path, body);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("had not answered by the time to stop.");
    }
  }

  private Answer repeat(String path, @Nullable JsonNode body)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    for (long pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      String trouble;
      try {
        HttpResponse<byte[]> response = send(request(path, body));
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

  private HttpRequest request(String path, @Nullable JsonNode body) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(settings.base() + path))
            .header("Accept", MEDIA_TYPE + ", application/json");
    settings.authorization().ifPresent(value -> request.header("Authorization", value));
    if (body != null) {
      request.header("Content-Type", MEDIA_TYPE).POST(BodyPublishers.ofString(body.toString()));
    }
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
    return failure.getCause() instanceof SSLException ? "TLS failed" : "no connection";
  }

  private Answer answer(HttpResponse<byte[]> response) throws IOException {
    int status = response.statusCode();
    if (status == 401 || status == 403) {
      throw failure(
          "refused access (HTTP "
              + status
              + "). Check --schema-registry-user and its password, or the token.");
    }
    try {
      return new Answer(status, JSON.readTree(response.body()));
    } catch (JsonProcessingException e) {
      throw unexpected(status);
    }
  }

  IOException unexpected(int status) {
    return failure(
        "gave an answer that is not a registry's (HTTP "
            + status
            + "). Check --schema-registry, and its path.");
  }

  IOException failure(String what) {
    return new IOException("The schema registry at " + settings + " " + what);
  }
}
