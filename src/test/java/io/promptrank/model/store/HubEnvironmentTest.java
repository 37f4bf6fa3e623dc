package io.promptrank.model.store;

import static io.promptrank.model.store.StubHub.COMMIT;
import static io.promptrank.model.store.StubHub.CONTENT;
import static io.promptrank.model.store.StubHub.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpHandler;
import io.promptrank.TestKeys;
import io.promptrank.model.store.StubHub.Request;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import okhttp3.Protocol;
import okhttp3.Response;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The hub as people reach it: rate-limited, behind a proxy, and beside Hugging Face's tools. */
class HubEnvironmentTest {
  private static final String MODEL = "acme/tiny@" + COMMIT;
  private static final String FILE = "model.safetensors";
  private static final String USUAL_CACHE = ".cache/huggingface/hub";

  /** The password {@code p@ss} of the user {@code me}. */
  private static final String LOGIN = "Proxy-Authorization: Basic bWU6cEBzcw==";

  @TempDir Path home;
  @TempDir Path cache;
  @AutoClose StubHub hub;
  @AutoClose StubProxy proxy;
  private final Map<String, String> environment = new HashMap<>();
  private final List<Duration> pauses = new ArrayList<>();

  @BeforeEach
  void start() throws IOException {
    hub = new StubHub();
    proxy = new StubProxy(hub);
    environment.put("HF_ENDPOINT", hub.address());
    environment.put("HOME", home.toString());
  }

  private ModelStore store(boolean offline) {
    var retries = new RetryPolicy(3, Duration.ofSeconds(1), Duration.ofSeconds(30), pauses::add);
    return new ModelStore(cache, offline, (task, done, total) -> {}, environment, retries);
  }

  private Path weights() throws IOException {
    return store(false).open(MODEL).file(FILE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          429 | RateLimit   | "resolvers";r=0;t=300                  | 301
          429 | RateLimit   | "api";r=7;t=280, "resolvers";r=0;t=55  | 56
          429 | Retry-After | 120                                    | 121
          503 | Retry-After | 20                                     | 21
          503 | RateLimit   | "resolvers";r=0;t=300                  | 1
          429 | Retry-After | soon                                   | 1
          429 | Retry-After | Thu, 01 Jan 2015 00:00:00 GMT          | 1
          """)
  void waitsAsLongAsTheHubAsks(int status, String header, String value, int seconds)
      throws IOException {
    hub.next(answer(status, "", header, value));

    assertThat(weights()).hasContent(CONTENT);
    assertThat(pauses).containsExactly(Duration.ofSeconds(seconds));
  }

  @Test
  void aDateToWaitForCountsFromTheServersClock() {
    Response response =
        new Response.Builder()
            .request(new okhttp3.Request.Builder().url(hub.address()).build())
            .protocol(Protocol.HTTP_1_1)
            .code(429)
            .message("")
            .header("Date", "Thu, 01 Jan 2015 00:00:00 GMT")
            .header("Retry-After", "Thu, 01 Jan 2015 00:04:00 GMT")
            .build();

    assertThat(AskedWait.in(response)).hasMinutes(4);
  }

  @Test
  void refusesAtOnceToWaitLongerThanFiveMinutes() {
    hub.next(answer(429, "", "Retry-After", "3600"));

    assertThatIOException()
        .isThrownBy(this::weights)
        .withMessageContainingAll("HTTP 429", "Try again in 3600 s", "HF_TOKEN");
    assertThat(pauses).isEmpty();
  }

  @Test
  void givesUpOnAHubThatStaysBusy() {
    HttpHandler busy = answer(429, "", "Retry-After", "60");
    hub.next(busy, busy, busy);

    assertThatIOException()
        .isThrownBy(() -> store(false).open("acme/tiny"))
        .withMessageContaining("Try again in 60 s");
    assertThat(pauses).hasSize(2);
  }

  @Test
  void tunnelsThroughHttpsProxyWhichSeesItsPasswordAndNotTheToken() throws Exception {
    TestKeys keys = TestKeys.in(home, "-dname", "CN=localhost", "-ext", "san=ip:127.0.0.1");
    SSLSocketFactory usual = HttpsURLConnection.getDefaultSSLSocketFactory();
    HttpsURLConnection.setDefaultSSLSocketFactory(keys.context().getSocketFactory());
    try (StubHub secure = new StubHub(keys.server(false));
        StubProxy tunnel = new StubProxy(secure)) {
      environment.put("HF_ENDPOINT", secure.address().replace("http:", "https:"));
      environment.put("HF_TOKEN", "hf_secret");
      environment.put("HTTPS_PROXY", "http://me:p%40ss@" + tunnel.address());
      secure.next(refusingAProxysPassword());

      assertThat(weights()).hasContent(CONTENT);
      assertThat(tunnel.heads)
          .singleElement()
          .asString()
          .startsWith("CONNECT 127.0.0.1:")
          .contains(LOGIN)
          .doesNotContain("hf_secret");
    } finally {
      HttpsURLConnection.setDefaultSSLSocketFactory(usual);
    }
  }

  private static HttpHandler refusingAProxysPassword() {
    return exchange ->
        answer(exchange.getRequestHeaders().containsKey("Proxy-Authorization") ? 400 : 200, CONTENT)
            .handle(exchange);
  }

  @Test
  void aRedirectToAnExemptHostLeavesTheProxyAndItsPasswordBehind() throws IOException {
    try (StubHub storage = new StubHub()) {
      environment.put("http_proxy", "me:p%40ss@" + proxy.address());
      environment.put("no_proxy", URI.create(storage.address()).getAuthority());
      hub.next(answer(302, "", "Location", storage.address()));
      storage.next(refusingAProxysPassword());

      assertThat(weights()).hasContent(CONTENT);
      assertThat(proxy.heads)
          .singleElement()
          .asString()
          .startsWith("GET " + hub.address())
          .contains(LOGIN);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', true",
    "*, false",
    "hub.example, false",
    "'other.example, .HUB.example', false",
    "*.hub.example, false",
    "cdn.hub.example:443, false",
    "cdn.hub.example:8443, true",
    "ub.example, true"
  })
  void noProxyNamesWholeDomains(String exempt, boolean proxied) throws IOException {
    var proxies = new Proxies(Map.of("HTTPS_PROXY", proxy.address(), "NO_PROXY", exempt));

    assertThat(proxies.describe(okhttp3.HttpUrl.get("https://cdn.hub.example")))
        .isEqualTo(proxied ? " through the proxy " + proxy.address() : "");
  }

  @Test
  void namesAProxyThatIsDownWithoutItsPassword() throws IOException {
    environment.put("HTTP_PROXY", "http://me:walrus@" + proxy.address());
    proxy.close();

    assertThatIOException()
        .isThrownBy(this::weights)
        .withMessageContaining("through the proxy " + proxy.address())
        .withMessageNotContaining("walrus");
  }

  @ParameterizedTest
  @ValueSource(strings = {"socks5://me:walrus@", "https://me:walrus@"})
  void refusesAProxyOfAnotherKindWithoutItsPassword(String start) {
    environment.put("HTTPS_PROXY", start + proxy.address());

    assertThatIOException()
        .isThrownBy(this::weights)
        .withMessageStartingWith("HTTPS_PROXY must")
        .withMessageNotContaining("walrus");
  }

  @ParameterizedTest
  @CsvSource({
    "UNRELATED, x, .cache/huggingface/token, Bearer hf_file",
    "HF_HOME, ~/hf, hf/token, Bearer hf_file",
    "HF_TOKEN_PATH, ~/secret, secret, Bearer hf_file",
    "HF_TOKEN, hf_variable, .cache/huggingface/token, Bearer hf_variable",
    "HF_HUB_DISABLE_IMPLICIT_TOKEN, 1, .cache/huggingface/token,"
  })
  void takesTheTokenFromItsFile(String name, String value, String file, String sent)
      throws IOException {
    write(home.resolve(file), "hf_file\n");
    environment.put(name, value);

    weights();

    assertThat(hub.requests).extracting(Request::authorization).containsExactly(sent);
  }

  @Test
  void namesTheFileWhoseTokenIsRefused() throws IOException {
    Path file = write(home.resolve(".cache/huggingface/token"), "hf_stale");
    hub.next(answer(401, ""));

    assertThatIOException()
        .isThrownBy(this::weights)
        .withMessageContaining("the token in " + file)
        .withMessageNotContaining("hf_stale");
  }

  @ParameterizedTest
  @CsvSource({
    "UNRELATED, x, " + USUAL_CACHE + ", " + StubHub.SHA_256,
    "HF_HOME, ~/hf, hf/hub, " + StubHub.GIT_ID,
    "HF_HUB_CACHE, ~/models, models, " + StubHub.SHA_256
  })
  void copiesFromHuggingFacesCacheAndLeavesItAsItWas(
      String name, String value, String folder, String blob) throws IOException {
    environment.put(name, value);
    cached(home.resolve(folder + "/models--acme--tiny"), COMMIT, FILE, blob, CONTENT);
    var before = FileUtils.listFiles(home.toFile(), null, true);

    assertThat(weights()).hasContent(CONTENT).startsWith(cache);
    assertThat(hub.requests).isEmpty();
    assertThat(FileUtils.listFiles(home.toFile(), null, true)).hasSameElementsAs(before);
  }

  @Test
  void offlineItFindsABranchAndShardsThere() throws IOException {
    Path model = home.resolve(USUAL_CACHE + "/models--acme--tiny");
    cached(model, COMMIT, "index.json", StubHub.GIT_ID, CONTENT);
    write(model.resolve("refs/main"), COMMIT);

    assertThat(store(true).open("acme/tiny").either(FILE, "index.json"))
        .hasFileName("index.json")
        .hasContent(CONTENT);
  }

  @ParameterizedTest
  @ValueSource(strings = {StubHub.SHA_256, "not-a-checksum"})
  void downloadsWhatThatCacheCannotVouchFor(String blob) throws IOException {
    Path damaged =
        cached(home.resolve(USUAL_CACHE + "/models--acme--tiny"), COMMIT, FILE, blob, "damaged");

    assertThat(weights()).hasContent(CONTENT);
    assertThat(damaged).hasContent("damaged");
  }

  @Test
  void aPinnedChecksumOverrulesABlobsName() throws IOException {
    Path model = home.resolve(USUAL_CACHE + "/models--google-t5--t5-small");
    cached(model, "df1b051c49625cf57a3d0d8d3863ed4d13564fe4", FILE, StubHub.SHA_256, CONTENT);

    assertThatIOException()
        .isThrownBy(() -> store(true).open("google-t5/t5-small").file(FILE))
        .isInstanceOf(ModelUnavailableException.NotCached.class);
  }

  private static Path cached(Path model, String commit, String file, String blob, String content)
      throws IOException {
    write(model.resolve("blobs").resolve(blob), content);
    Path snapshot = Files.createDirectories(model.resolve("snapshots").resolve(commit));
    return Files.createSymbolicLink(snapshot.resolve(file), Path.of("../../blobs", blob));
  }

  private static Path write(Path file, String content) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }
}
