package io.promptrank.record.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.tls.HandshakeCertificates;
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
  private final OkHttpClient client;
  private final AtomicBoolean away = new AtomicBoolean();
  private volatile boolean endless;

  RegistryCalls(RegistrySettings settings) throws IOException {
    this.settings = settings;
    // A file that cannot be read shows at start.
    var unused = settings.authorization();
    // The call's timeout covers a body that stalls, too.
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder().followRedirects(false).callTimeout(ANSWER);
    Path trusted = settings.trusted();
    if (trusted != null) {
      HandshakeCertificates trust = trusting(trusted);
      builder.sslSocketFactory(trust.sslSocketFactory(), trust.trustManager());
    }
    this.client = builder.build();
  }

  private static HandshakeCertificates trusting(Path pem) throws IOException {
    try (InputStream in = Files.newInputStream(pem)) {
      var certificates = CertificateFactory.getInstance("X.509").generateCertificates(in);
      if (certificates.isEmpty()) {
        throw new CertificateException();
      }
      var trust = new HandshakeCertificates.Builder();
      certificates.forEach(one -> trust.addTrustedCertificate((X509Certificate) one));
      return trust.build();
    } catch (CertificateException e) {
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
        Response response = send(request(path, body));
        if (!PASSING.contains(response.code())) {
          if (away.getAndSet(false)) {
            LOG.info("The schema registry at {} is back.", settings);
          }
          return answer(response);
        }
        trouble = "HTTP " + response.code();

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

  private Request request(String path, @Nullable JsonNode body) throws IOException {
    Request.Builder request =
        new Request.Builder()
            .url(settings.base() + path)
            .header("Accept", MEDIA_TYPE + ", application/json");
    settings.authorization().ifPresent(value -> request.header("Authorization", value));
    if (body != null) {
      request.post(RequestBody.create(JSON.writeValueAsBytes(body), MediaType.get(MEDIA_TYPE)));
    }
    return request.build();
  }

  /** Gives the whole body. It is read on another thread, since a socket's read ignores a stop. */
  private Response send(Request request) throws InterruptedException, ExecutionException {
    Call call = client.newCall(request);
    FutureTask<Response> whole =
        new FutureTask<>(
            () -> {
              try (Response response = call.execute()) {
                return response.newBuilder().body(response.peekBody(Long.MAX_VALUE)).build();
              }
            });
    new Thread(whole, "promptrank-registry").start();
    try {
      return whole.get();
    } finally {
      call.cancel();
    }
  }

  private String trouble(ExecutionException failure) throws IOException {
    for (Throwable cause : ExceptionUtils.getThrowables(failure)) {
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        throw failure(
            "has a certificate that is not trusted, or is for another name. Give its authority with --schema-registry-ca.");
      } else if (cause instanceof InterruptedIOException) {
        return "no answer in " + ANSWER.toSeconds() + " s";
      }
    }
    return failure.getCause() instanceof SSLException ? "TLS failed" : "no connection";
  }

  private Answer answer(Response response) throws IOException {
    int status = response.code();
    if (status == 401 || status == 403) {
      throw failure(
          "refused access (HTTP "
              + status
              + "). Check --schema-registry-user and its password, or the token.");
    }
    try {
      return new Answer(status, JSON.readTree(response.body().bytes()));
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
