package io.promptrank.model.store;

import static io.promptrank.model.store.StubHub.COMMIT;
import static io.promptrank.model.store.StubHub.CONTENT;
import static io.promptrank.model.store.StubHub.answer;
import static io.promptrank.model.store.StubHub.cutAfter;
import static io.promptrank.model.store.StubHub.stallAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.promptrank.TestKeys;
import io.promptrank.model.store.StubHub.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HubModelTest {
  private static final String MODEL = "acme/tiny@" + COMMIT;

  @TempDir Path cache;
  @AutoClose StubHub hub;
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> reports = new CopyOnWriteArrayList<>();
  private Duration silence = Duration.ofSeconds(30);

  @BeforeEach
  void startHub() throws IOException {
    hub = new StubHub();
    environment.put("HF_ENDPOINT", hub.address() + "/");
    environment.put("HF_HOME", cache.resolve("absent").toString());
  }

  private ModelStore store(boolean offline) {
    return new ModelStore(
        cache,
        offline,
        (task, done, total) -> reports.add(task + " " + done + "/" + total),
        environment,
        new RetryPolicy(3, Duration.ZERO, silence, RetryPolicy::sleep));
  }

  @Test
  void fetchesTheIndexOfShardsWhereThereIsNoSingleFileAndFindsItOffline() throws IOException {
    hub.next(StubHub.answer(404, "", "X-Error-Code", "EntryNotFound"));
    Path index = store(false).open(MODEL).either("model.safetensors", "index.json");
    assertThat(index).hasFileName("index.json");
    assertThat(store(true).open(MODEL).either("model.safetensors", "index.json")).isEqualTo(index);
  }

  private Path weights() throws IOException {
    return store(false).open(MODEL).file("model.safetensors");
  }

  @Test
  void downloadsAFileOnFirstNeedAndReportsProgress() throws IOException {
    ModelFiles model = store(false).open("acme/tiny");

    assertThat(model.label()).isEqualTo("acme/tiny@1234567");
    assertThat(model.file("onnx/model.onnx")).hasContent(CONTENT).startsWith(cache);
    assertThat(hub.requests)
        .extracting(Request::path)
        .containsExactly(
            "/api/models/acme/tiny/revision/main",
            "/acme/tiny/resolve/" + COMMIT + "/onnx/model.onnx");
    assertThat(reports)
        .containsExactly(
            "Downloading acme/tiny onnx/model.onnx 0/12",
            "Downloading acme/tiny onnx/model.onnx 12/12");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCachedModelStaysAtItsCommitAndNeedsNoNetwork(boolean offline) throws IOException {
    store(false).open("acme/tiny").file("config.json");
    hub.head = "b".repeat(40);
    hub.requests.clear();

    ModelFiles again = store(offline).open("acme/tiny");

    assertThat(again.label()).isEqualTo("acme/tiny@1234567");
    assertThat(again.file("config.json")).hasContent(CONTENT);
    assertThat(hub.requests).isEmpty();
  }

  @Test
  void aRevisionMayHaveSlashes() throws IOException {
    store(false).open("acme/tiny@refs/pr/1");

    assertThat(hub.requests)
        .extracting(Request::path)
        .containsExactly("/api/models/acme/tiny/revision/refs%2Fpr%2F1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"google-t5/t5-base", "google-t5/t5-base@a9723ea"})
  void theDefaultModelIsPinned(String name) throws IOException {
    assertThat(store(true).open(name).label()).isEqualTo("google-t5/t5-base@a9723ea");
  }

  @Test
  void aPinnedChecksumOverrulesTheHubs() throws IOException {
    ModelFiles model = store(false).open("google-t5/t5-base");

    assertThatIOException()
        .isThrownBy(() -> model.file("model.safetensors"))
        .withMessageContaining("does not have the checksum a90903540cc02cbe");
  }

  @ParameterizedTest
  @ValueSource(strings = {StubHub.SHA_256, StubHub.GIT_ID})
  void discardsAFileThatFailsTheHubsChecksum(String checksum) throws IOException {
    String[] headers = {"ETag", '"' + checksum + '"', "X-Repo-Commit", COMMIT};
    hub.next(answer(200, "hello w0rld\n", headers), answer(200, CONTENT, headers));

    assertThatIOException().isThrownBy(this::weights).withMessageContaining("was discarded");
    assertThat(weights()).hasContent(CONTENT);
  }

  @Test
  void aMirrorsOwnEtagIsNotAChecksum() throws IOException {
    hub.next(answer(200, CONTENT, "ETag", '"' + "f".repeat(64) + '"'));

    assertThat(weights()).hasContent(CONTENT);
  }

  @Test
  void resumesForAsLongAsItGetsFurther() throws IOException {
    hub.next(cutAfter(2), cutAfter(2), cutAfter(2), cutAfter(2));

    assertThat(weights()).hasContent(CONTENT);
    assertThat(hub.requests)
        .extracting(Request::range)
        .containsExactly(null, "bytes=2-", "bytes=4-", "bytes=6-", "bytes=8-");
  }

  @Test
  void resumesWhatAnEarlierRunLeft() throws IOException {
    hub.next(cutAfter(5), answer(503, ""), answer(429, ""));

    assertThatIOException().isThrownBy(this::weights).withMessageContaining("HTTP 429");
    assertThat(weights()).hasContent(CONTENT);
    assertThat(hub.requests).extracting(Request::range).last().isEqualTo("bytes=5-");
  }

  @Test
  void startsOverWhenTheServerIgnoresTheRange() throws IOException {
    hub.next(cutAfter(5), answer(200, CONTENT));

    assertThat(weights()).hasContent(CONTENT);
  }

  @Test
  void startsOverWhenTheServerRefusesTheRange() throws IOException {
    hub.next(cutAfter(5), answer(416, ""));

    assertThat(weights()).hasContent(CONTENT);
  }

  @Test
  void startsOverWhenTheServerSendsAnotherRange() throws IOException {
    hub.next(cutAfter(5), answer(206, "world\n", "Content-Range", "bytes 6-11/12"));

    assertThat(weights()).hasContent(CONTENT);
  }

  @Test
  void startsOverWhenThePartialFileWasDamaged() throws IOException {
    hub.next(
        exchange -> {
          exchange.sendResponseHeaders(200, CONTENT.length());
          exchange.getResponseBody().write(new byte[5]);
          exchange.getResponseBody().flush();
        });

    assertThat(weights()).hasContent(CONTENT);
    assertThat(hub.requests).extracting(Request::range).containsExactly(null, "bytes=5-", null);
  }

  @Test
  void abandonsAStalledBody() throws IOException {
    silence = Duration.ofSeconds(1);
    hub.next(stallAfter(5));

    assertThat(weights()).hasContent(CONTENT);
  }

  @Test
  void doesNotCacheASignInPageAsTheFile() throws IOException {
    hub.next(answer(200, "<html>Sign in</html>", "Content-Type", "text/html"));

    assertThat(weights()).hasContent(CONTENT);
  }

  @Test
  void concurrentCallersShareOneDownload() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Path> file :
          threads.invokeAll(Collections.<Callable<Path>>nCopies(4, this::weights))) {
        assertThat(file.get()).hasContent(CONTENT);
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(hub.requests).hasSize(1);
  }

  @Test
  void theTokenFollowsARedirectOnlyWithinTheHub() throws IOException {
    environment.put("HF_TOKEN", "hf_secret");
    try (StubHub storage = new StubHub()) {
      hub.next(
          answer(307, "", "Location", "/renamed"),
          answer(302, "", "Location", storage.address() + "/blob"));

      assertThat(weights()).hasContent(CONTENT);
      assertThat(hub.requests)
          .extracting(Request::authorization)
          .containsExactly("Bearer hf_secret", "Bearer hf_secret");
      assertThat(storage.requests).containsExactly(new Request("/blob", null, null));
    }
  }

  @Test
  void theTokenComesBackWithARedirectToTheHub() throws IOException {
    environment.put("HF_TOKEN", "hf_secret");
    try (StubHub storage = new StubHub()) {
      hub.next(answer(302, "", "Location", storage.address()));
      storage.next(answer(302, "", "Location", hub.address() + "/blob"));

      assertThat(weights()).hasContent(CONTENT);
      assertThat(hub.requests)
          .extracting(Request::authorization)
          .containsExactly("Bearer hf_secret", "Bearer hf_secret");
    }
  }

  @Test
  void aMirrorGetsTheJvmsCertificateAndMayHaveACommonNameAlone(@TempDir Path folder)
      throws Exception {
    TestKeys keys = TestKeys.in(folder, "-dname", "CN=localhost, O=Mirror");
    SSLSocketFactory usual = HttpsURLConnection.getDefaultSSLSocketFactory();
    HttpsURLConnection.setDefaultSSLSocketFactory(keys.context().getSocketFactory());
    try (StubHub mirror = new StubHub(keys.server(true))) {
      String address = mirror.address().replace("http:", "https:");
      environment.put("HF_ENDPOINT", address);
      assertThatIOException().isThrownBy(this::weights).withMessageContaining("not verified");

      environment.put("HF_ENDPOINT", address.replace("127.0.0.1", "localhost"));
      assertThat(weights()).hasContent(CONTENT);
    } finally {
      HttpsURLConnection.setDefaultSSLSocketFactory(usual);
    }
  }

  @Test
  void checksARedirectedFileAgainstTheHubsChecksum() throws IOException {
    try (StubHub storage = new StubHub()) {
      hub.next(answer(302, "", "Location", storage.address(), "X-Linked-ETag", "f".repeat(64)));

      assertThatIOException().isThrownBy(this::weights).withMessageContaining("checksum ffff");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "401, RepoNotFound, has no such model or denies access",
    "404, RepoNotFound, Check the name in --model",
    "403, GatedRepo, acme/tiny is gated. Accept its terms",
    "404, RevisionNotFound, acme/tiny has no revision 1234567",
    "404, EntryNotFound, acme/tiny has no model.safetensors",
    "400, Other, answered HTTP 400"
  })
  void explainsARefusalWithoutRetryingOrShowingTheToken(int status, String code, String message) {
    environment.put("HF_TOKEN", "hf_secret");
    hub.next(answer(status, "", "X-Error-Code", code));

    assertThatIOException()
        .isThrownBy(this::weights)
        .withMessageContaining(message)
        .withMessageNotContainingAny("hf_secret", "\n");
    assertThat(hub.requests).hasSize(1);
  }

  @Test
  void refusesAMalformedTokenWithoutShowingIt() {
    environment.put("HF_TOKEN", "hf_secret\nmore");

    assertThatIOException()
        .isThrownBy(this::weights)
        .withMessageStartingWith("HF_TOKEN has")
        .withMessageNotContaining("hf_secret");
  }

  @Test
  void refusesAnEndpointThatIsNotAnAddress() {
    environment.put("HF_ENDPOINT", hub.address().replace("http://", ""));

    assertThatIOException().isThrownBy(this::weights).withMessageStartingWith("HF_ENDPOINT must");
  }

  @Test
  void namesTheHubThatCannotBeReached() {
    hub.close();

    assertThatIOException()
        .isThrownBy(this::weights)
        .withMessageContainingAll(hub.address(), "set HF_ENDPOINT to a mirror");
  }

  @ParameterizedTest
  @ValueSource(strings = {"acme/tiny", MODEL})
  void offlineSaysHowToFillTheCache(String name) {
    assertThatIOException()
        .isThrownBy(() -> store(true).open(name).file("config.json"))
        .withMessageContainingAll("is not in the cache " + cache, "promptrank model fetch");
    assertThat(hub.requests).isEmpty();
  }

  @Test
  void namesTheCacheThatCannotBeWritten() throws IOException {
    cache = Files.createFile(cache.resolve("a-file"));

    assertThatIOException()
        .isThrownBy(this::weights)
        .withMessageContainingAll("Cannot write to the model cache " + cache, "--cache-dir");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "./absent",
        "/absent/t5",
        "../absent",
        "a/b/c",
        "a/b@..",
        "a/b@",
        "a--b",
        "a\nb"
      })
  void refusesWhatIsNeitherAFolderNorAHubName(String name) {
    assertThatIOException()
        .isThrownBy(() -> store(false).open(name))
        .withMessageContaining("is neither a folder nor a hub name")
        .withMessageNotContaining("\n");
    assertThat(hub.requests).isEmpty();
  }

  @Test
  void aCommitFromTheHubCannotLeaveTheCache() {
    hub.head = "../../outside";

    assertThatIOException()
        .isThrownBy(() -> store(false).open("acme/tiny"))
        .withMessageContaining("names no commit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "..", "../x", "onnx/../../x", "/x", "a\\b", ".config.json.part"})
  void aFileNameCannotLeaveTheCache(String name) throws IOException {
    ModelFiles model = store(true).open(MODEL);

    assertThatIllegalArgumentException().isThrownBy(() -> model.file(name));
    assertThatIllegalArgumentException().isThrownBy(() -> model.derived(name, folder -> {}));
  }

  @Test
  void aRecipeMayDownloadFiles() throws IOException {
    ModelFiles model = store(false).open(MODEL);

    Path graphs =
        model.derived("graphs", folder -> Files.copy(model.file("a.json"), folder.resolve("b")));

    assertThat(graphs.resolve("b")).hasContent(CONTENT);
  }

  @Test
  void theDefaultCacheFollowsXdg() {
    assertThat(ModelStore.defaultCacheDir(Map.of("XDG_CACHE_HOME", "/xdg", "HOME", "/me")))
        .isEqualTo(Path.of("/xdg/promptrank"));
    assertThat(ModelStore.defaultCacheDir(Map.of("XDG_CACHE_HOME", "", "HOME", "/me")))
        .isEqualTo(Path.of("/me/.cache/promptrank"));
  }
}
