package io.promptrank.model.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Hugging Face hub or a mirror of it: its addresses, and what its refusals mean. */
final class Hub {
  private static final Logger LOG = LoggerFactory.getLogger(Hub.class);
  private static final String PUBLIC_HUB = "https://huggingface.co";
  private static final int MAX_DESCRIPTION_BYTES = 16 << 20;

  private final String endpoint;
  private final Map<String, String> environment;
  private final HubHome home;
  private final boolean offline;
  private final RetryPolicy retries;

  /** A fault between here and the hub, which another attempt may not meet. */
  static final class TransferException extends IOException {
    private final Duration askedWait;

    TransferException(String reason) {
      this(reason, Duration.ZERO);
    }

    TransferException(String reason, Duration askedWait) {
      super(reason);
      this.askedWait = askedWait;
    }
  }

  /** One try at something that a {@link TransferException} may cut short. */
  interface Attempt<T> {
    T run() throws IOException;
  }

  Hub(Map<String, String> environment, boolean offline, RetryPolicy retries) {
    String mirror = environment.getOrDefault("HF_ENDPOINT", "").strip();
    this.endpoint = mirror.isEmpty() ? PUBLIC_HUB : mirror.replaceAll("/+$", "");
    this.environment = environment;
    this.home = new HubHome(environment);
    this.offline = offline;
    this.retries = retries;
  }

  HubHome home() {
    return home;
  }

  boolean isOffline() {
    return offline;
  }

  void requireOnline(String wanted, Path cacheDir) throws ModelUnavailableException {
    if (offline) {
      throw new ModelUnavailableException.NotCached(
          "%s is not in the cache %s, and --offline forbids a download. Run \"promptrank model"
              + " fetch\" with the same --ranking, --model and --cache-dir first.",
          wanted, cacheDir);
    }
  }

  String commitOf(HubName name) throws IOException {
    String path = "/api/models/" + name.repository() + "/revision/" + name.encodedRevision();
    return retrying(
        name.toString(),
        () -> 0,
        () -> {
          try (Response response = get(path, 0)) {
            requireSuccess(response, name, "");
            return commitIn(transfer(() -> response.peekBody(MAX_DESCRIPTION_BYTES).bytes()));
          }
        });
  }

  private static String commitIn(byte[] description) throws IOException {
    try {
      String commit = new ObjectMapper().readTree(description).path("sha").asText();
      if (HubName.isCommit(commit)) {
        return commit;
      }
      throw new TransferException("its answer names no commit");
    } catch (JacksonException e) {
      throw new TransferException("its answer is not JSON");
    }
  }

  Response getFile(HubName name, String file, long offset) throws IOException {
    return get("/" + name.repository() + "/resolve/" + name.encodedRevision() + "/" + file, offset);
  }

  /** Repeats an attempt until it has failed too often without raising {@code headway}. */
  <T> T retrying(String wanted, LongSupplier headway, Attempt<T> attempt) throws IOException {
    long furthest = headway.getAsLong();
    int failures = 0;
    while (true) {
      try {
        return attempt.run();
      } catch (TransferException e) {
        long reached = headway.getAsLong();
        failures = reached > furthest ? 1 : failures + 1;
        furthest = Math.max(furthest, reached);
        if (failures >= retries.attempts() || e.askedWait.compareTo(RetryPolicy.LONGEST_WAIT) > 0) {
          throw givenUp(wanted, e);
        }
        if (!e.askedWait.isZero()) {
          LOG.warn(
              "{} is busy ({}). Waiting {} s, as it asks.",
              endpoint,
              e.getMessage(),
              e.askedWait.toSeconds());
        }
        retries.pauseAfter(failures, e.askedWait);
      }
    }
  }

  private ModelUnavailableException givenUp(String wanted, TransferException last)
      throws IOException {
    String advice =
        last.askedWait.isZero()
            ? "Check the network and try again"
            : "Try again in " + last.askedWait.toSeconds() + " s, set HF_TOKEN for a higher limit";
    return new ModelUnavailableException(
            "Cannot get %s from %s%s (%s). %s, set HF_ENDPOINT to a mirror, or give --model a folder.",
            wanted,
            endpoint,
            new Proxies(environment).describe(HttpUrl.get(endpoint)),
            last.getMessage(),
            advice)
        .causedBy(last);
  }

  /** Explains a refusal to give {@code file}, or the model's description if that is empty. */
  void requireSuccess(Response response, HubName name, String file) throws IOException {
    int status = response.code();
    if (status == 200 || status == 206) {
      return;
    }
    if (status >= 500 || status == 408 || status == 429) {
      throw new TransferException("HTTP " + status, AskedWait.in(response));
    }
    String code = String.valueOf(response.header("X-Error-Code"));
    if (code.equals("GatedRepo")) {
      throw new ModelUnavailableException(
          "%s is gated. Accept its terms at %s/%s, and set HF_TOKEN to a token of that account.",
          name.repository(), endpoint, name.repository());
    }
    if (code.equals("RevisionNotFound")) {
      throw new ModelUnavailableException(
          "%s has no revision %s. Check what follows the @ in --model.",
          name.repository(), name.revision().isEmpty() ? "main" : name.revision());
    }
    if (status == 404 && !file.isEmpty() && !code.equals("RepoNotFound")) {
      throw new ModelUnavailableException.MissingFile(
          "%s has no %s at %s. Choose a model that has one, or save this one in that format and"
              + " give --model the folder.",
          name.repository(), file, endpoint);
    }
    // The hub answers 401 for a model that does not exist, so as not to reveal private ones.
    if (status == 401 || status == 403 || status == 404) {
      HubHome.Token token = home.token();
      throw new ModelUnavailableException(
          "%s is not a folder here, and %s has no such model or denies access to it (HTTP %d)."
              + " Check the name in --model, and %s.",
          name,
          endpoint,
          status,
          token.value().isEmpty()
              ? "set HF_TOKEN if it is private"
              : "that " + token + " may read it");
    }
    throw new ModelUnavailableException(
        "%s answered HTTP %d for %s. Check HF_ENDPOINT and any proxy.", endpoint, status, name);
  }

  /** Takes any failure of a step for one of the network. */
  static <T> T transfer(Attempt<T> step) throws TransferException {
    try {
      return step.run();
    } catch (IOException e) {
      String reason = e.getMessage() == null ? e.toString() : e.getMessage();
      String kind = e instanceof UnknownHostException ? "unknown host " : "";
      throw (TransferException) new TransferException(kind + reason).initCause(e);
    }
  }

  boolean isOriginOf(Request request) {
    return Objects.equals(request.url().resolve("/"), HttpUrl.get(endpoint).resolve("/"));
  }

  /** Asks for the bytes from {@code offset} on. */
  private Response get(String path, long offset) throws IOException {
    String token = home.token().value();
    // Checked here because the client's own message would quote a password.
    if (!endpoint.matches("https?://[^@?#\\s]+") || HttpUrl.parse(endpoint) == null) {
      throw new ModelUnavailableException(
          "HF_ENDPOINT must be an address such as %s, with any credential in HF_TOKEN.",
          PUBLIC_HUB);
    }
    Request.Builder request =
        new Request.Builder()
            .url(endpoint + path)
            .header("User-Agent", "promptrank")
            .header("Accept-Encoding", "identity");
    if (offset > 0) {
      request.header("Range", "bytes=" + offset + "-");
    }
    OkHttpClient client =
        new Proxies(environment)
            .appliedTo(JvmTls.client())
            .connectTimeout(retries.silence())
            .readTimeout(retries.silence())
            .retryOnConnectionFailure(false)
            .addNetworkInterceptor(chain -> hop(chain, token))
            .build();
    return transfer(client.newCall(request.header("Connection", "close").build())::execute);
  }

  /** One request among redirects. Only the hub's own origin gets the token. */
  private Response hop(Interceptor.Chain chain, String token) throws IOException {
    Request.Builder request = chain.request().newBuilder();
    if (!token.isEmpty() && isOriginOf(chain.request())) {
      request.header("Authorization", "Bearer " + token);
    }
    Response response = chain.proceed(request.build());
    HttpUrl next = chain.request().url().resolve(requireNonNull(response.header("Location", "")));
    if (response.isRedirect() && chain.request().isHttps() && next != null && !next.isHttps()) {
      response.close();
      throw new IOException("a redirect to an address that is not https");
    }
    return response;
  }
}
