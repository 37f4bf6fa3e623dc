package io.promptrank.record.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.promptrank.TestKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RegistryTest {
  private static final String SCHEMA = "\"string\"";

  @TempDir Path folder;
  @AutoClose RegistryStub stub;

  @BeforeEach
  void start() throws IOException {
    stub = new RegistryStub();
    stub.add("notes", "AVRO", SCHEMA);
  }

  @ParameterizedTest
  @ValueSource(ints = {408, 429, 500, 502, 503, 504})
  void asksAgainUntilTheRegistryIsBack(int status) throws IOException {
    stub.failWith = status;
    CompletableFuture<Registry.Entry> found =
        findInBackground(
            new Registry(new RegistrySettings(stub.url(), null, null, null, null, false)));
    stub.failWith = 0;

    assertThat(found.join().avro()).hasToString(SCHEMA);
  }

  @Test
  void anInterruptEndsTheWait() throws IOException {
    stub.failWith = 503;
    Registry registry =
        new Registry(new RegistrySettings(stub.url(), null, null, null, null, false));
    registry.waitWithoutEnd();
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> registry.find("ids/1")).isInstanceOf(UncheckedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void logsInByAFileOrByTheUrlAndShowsNoPassword() throws IOException {
    stub.authorization = "Basic dXNlcjpwQHNz";
    Path password = Files.writeString(folder.resolve("password"), "\uFEFFp@ss\r\n");

    assertFinds(new RegistrySettings(stub.url() + "/", "user", password, null, null, false));
    assertFinds(
        new RegistrySettings(
            stub.url().replace("://", "://user:p%40ss@"), null, null, null, null, false));
    assertFails(
        new RegistrySettings(
            stub.url().replace("://", "://user:hunter2@"), null, null, null, null, false),
        stub.url() + " refused access (HTTP 401)");
    assertThatThrownBy(
            () -> new RegistrySettings("http://user:hunter 2@host", null, null, null, null, false))
        .hasMessageNotContaining("hunter")
        .hasNoCause();
  }

  @Test
  void readsATokenAgainForEachRequest() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "old\n");
    Registry registry =
        new Registry(new RegistrySettings(stub.url(), null, null, token, null, false));
    Files.writeString(token, "new\n");
    stub.authorization = "Bearer new";

    assertThat(registry.find("ids/1").avro()).hasToString(SCHEMA);
  }

  @Test
  void aWrongPathIsNoFaultOfTheRecord() {
    assertFails(
        new RegistrySettings(stub.url().replace("v7", "v9"), null, null, null, null, false),
        "not a registry's (HTTP 404)");
  }

  @Test
  void registersOnceAndNeverWhenReadOnly() throws IOException {
    Registry readOnly =
        new Registry(new RegistrySettings(stub.url(), null, null, null, null, true));
    Registry writing =
        new Registry(new RegistrySettings(stub.url(), null, null, null, null, false));

    assertThatIOException()
        .isThrownBy(() -> readOnly.names("out-value", LocalSchemas.EVENT))
        .withMessageContaining("Register schemas/event.avsc");
    assertThat(writing.names("out-value", LocalSchemas.EVENT))
        .isEqualTo(writing.names("out-value", LocalSchemas.EVENT))
        .isEqualTo(readOnly.names("out-value", LocalSchemas.EVENT));
    assertThat(stub.requests).containsOnlyOnce("POST /subjects/out-value/versions");
    assertThatIOException()
        .isThrownBy(() -> writing.names("taken-value", LocalSchemas.EVENT))
        .withMessageContaining("incompatible");
  }

  @Test
  void trustsOnlyTheCertificatesThatItIsGiven() throws Exception {
    TestKeys keys = TestKeys.in(folder, "-dname", "CN=stub", "-ext", "san=ip:127.0.0.1");

    try (RegistryStub secure = new RegistryStub(keys.server(false), 0)) {
      secure.add("notes", "AVRO", SCHEMA);
      assertFinds(new RegistrySettings(secure.url(), null, null, null, keys.pem(), false));
      assertFails(
          new RegistrySettings(secure.url(), null, null, null, null, false),
          "--schema-registry-ca");
    }
  }

  /** Returns once the registry has been asked twice. */
  private CompletableFuture<Registry.Entry> findInBackground(Registry registry) {
    registry.waitWithoutEnd();
    var found = CompletableFuture.supplyAsync(() -> registry.find("ids/1"));
    await().until(() -> stub.requests.size() >= 2);
    return found;
  }

  private static void assertFinds(RegistrySettings settings) throws IOException {
    assertThat(new Registry(settings).find("ids/1").avro()).hasToString(SCHEMA);
  }

  private static void assertFails(RegistrySettings settings, String message) {
    assertThatThrownBy(() -> new Registry(settings).find("ids/1"))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining(message);
  }
}
