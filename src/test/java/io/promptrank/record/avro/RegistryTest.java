package io.promptrank.record.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.promptrank.TestKeys;
import io.promptrank.document.InvalidDocumentException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLServerSocket;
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
    CompletableFuture<WriterSchema> found =
        findInBackground(new Registry(RegistrySettings.of(stub.url())));
    stub.failWith = 0;

    assertThat(found.join().avro()).hasToString(SCHEMA);
  }

  @Test
  void anInterruptEndsTheWait() throws IOException {
    stub.failWith = 503;
    Registry registry = new Registry(RegistrySettings.of(stub.url()));
    registry.waitWithoutEnd();
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> registry.find("ids/1", null)).isInstanceOf(UncheckedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void logsInByAFileOrByTheUrlAndShowsNoPassword() throws IOException {
    stub.authorization = "Basic dXNlcjpwQHNz";
    Path password = Files.writeString(folder.resolve("password"), "\uFEFFp@ss\r\n");

    assertFinds(
        new RegistrySettings(
            stub.url() + "/", "user", password, null, null, null, RegistryTls.DEFAULT, false));
    assertFinds(RegistrySettings.of(stub.url().replace("://", "://user:p%40ss@")));
    assertFails(
        RegistrySettings.of(stub.url().replace("://", "://user:hunter2@")),
        stub.url() + " refused access (HTTP 401)");
    assertThatThrownBy(() -> RegistrySettings.of("http://user:hunter 2@host"))
        .hasMessageNotContaining("hunter")
        .hasNoCause();
  }

  @Test
  void readsATokenAgainForEachRequest() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "old\n");
    Registry registry =
        new Registry(
            new RegistrySettings(
                stub.url(), null, null, token, null, null, RegistryTls.DEFAULT, false));
    Files.writeString(token, "new\n");
    stub.authorization = "Bearer new";

    assertThat(registry.find("ids/1", null).avro()).hasToString(SCHEMA);
  }

  @Test
  void aWrongPathIsNoFaultOfTheRecord() {
    assertFails(RegistrySettings.of(stub.url().replace("v7", "v9")), "not a registry's (HTTP 404)");
  }

  @Test
  void registersOnceAndNeverWhenReadOnly() throws IOException {
    Registry readOnly =
        new Registry(
            new RegistrySettings(
                stub.url(), null, null, null, null, null, RegistryTls.DEFAULT, true));
    Registry writing = new Registry(RegistrySettings.of(stub.url()));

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
  void saysSoIfTheRegistryItselfIsReadOnly() throws IOException {
    Registry registry = new Registry(RegistrySettings.of(stub.url()));
    Registry.Names earlier = registry.names("old-value", LocalSchemas.EVENT);
    assertThat(registry.hasEventSchema("new")).isFalse();
    stub.mode = "READONLY";

    assertThat(registry.names("old-value", LocalSchemas.EVENT)).isEqualTo(earlier);
    assertThat(registry.hasEventSchema("old")).isTrue();
    assertThatIOException()
        .isThrownBy(() -> registry.names("new-value", LocalSchemas.EVENT))
        .withMessageContaining("\"new-value\", and is read-only");
    assertThatIOException()
        .isThrownBy(() -> registry.hasEventSchema("new"))
        .withMessageContaining("\"new-value\", and is read-only");
  }

  @Test
  void sendsConfluentCloudsHeadersWithAToken() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "abc");
    stub.authorization = "Bearer abc";
    stub.headers = Map.of("target-sr-cluster", "lsrc-1", "Confluent-Identity-Pool-Id", "pool-2");

    assertFinds(
        new RegistrySettings(
            stub.url(), null, null, token, "lsrc-1", "pool-2", RegistryTls.DEFAULT, false));
    assertFails(
        new RegistrySettings(stub.url(), null, null, token, null, null, RegistryTls.DEFAULT, false),
        "HTTP 401");
  }

  @Test
  void aForbiddenIdIsTheRecordsFaultIfItsTopicsSubjectMayBeRead() throws IOException {
    Registry registry = new Registry(RegistrySettings.of(stub.url()));
    stub.readable = Set.of("notes", "texts-value");

    registry.requireAnswer();
    for (String subject : stub.readable) {
      assertThatThrownBy(() -> registry.find("ids/9", subject))
          .isInstanceOf(InvalidDocumentException.class)
          .hasMessageStartingWith("the registry has no schema ids/9 that this login may read");
    }
  }

  @Test
  void aLoginWithoutRightsNeverBlamesTheRecord() throws IOException {
    Registry registry = new Registry(RegistrySettings.of(stub.url()));
    stub.readable = Set.of("others");

    assertThatThrownBy(() -> registry.find("ids/1", "notes"))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("the right to read subject \"notes\"");
    assertFails(RegistrySettings.of(stub.url()), "HTTP 403");
    stub.failWith = 403;
    assertThatIOException().isThrownBy(registry::requireAnswer).withMessageContaining("HTTP 403");
  }

  @Test
  void aRefusalThatEndsMeanwhileCostsNoRecord() throws IOException {
    stub.failWith = 403;
    stub.afterRequest = () -> stub.failWith = stub.requests.size() < 2 ? 403 : 0;

    assertThat(new Registry(RegistrySettings.of(stub.url())).find("ids/1", "notes").avro())
        .hasToString(SCHEMA);
  }

  @Test
  void trustsOnlyTheCertificatesThatItIsGivenAndShowsItsOwn() throws Exception {
    TestKeys keys = TestKeys.in(folder, "-dname", "CN=stub", "-ext", "san=ip:127.0.0.1");
    Path store = folder.resolve("keys.p12");
    Path password = Files.writeString(folder.resolve("password"), "changeit\n");
    RegistryTls trusting = new RegistryTls(keys.pem(), null, null);

    try (RegistryStub secure = new RegistryStub(keys.server(false), 0);
        RegistryStub mutual = new RegistryStub(keys.server(true), 0)) {
      secure.add("notes", "AVRO", SCHEMA);
      mutual.add("notes", "AVRO", SCHEMA);
      assertFinds(over(secure.url(), trusting));
      assertFails(RegistrySettings.of(secure.url()), "--schema-registry-ca");
      assertFinds(over(mutual.url(), new RegistryTls(keys.pem(), store, password)));
    }
    // The JDK's HTTP server hangs up without the alert that others send.
    try (SSLServerSocket strict =
        (SSLServerSocket)
            keys.context()
                .getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      strict.setNeedClientAuth(true);
      strict.setEnabledProtocols(new String[] {"TLSv1.2"});
      new Thread(() -> refuseAll(strict)).start();
      assertFails(
          over("https://127.0.0.1:" + strict.getLocalPort(), trusting),
          "--schema-registry-keystore");
    }
    for (RegistryTls wrong :
        List.of(new RegistryTls(null, store, null), new RegistryTls(null, keys.pem(), password))) {
      assertThatIOException()
          .isThrownBy(() -> new Registry(over(stub.url(), wrong)))
          .withMessageStartingWith(wrong.keystore() + ": not a PKCS #12 or JKS file");
    }
  }

  private static void refuseAll(SSLServerSocket server) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        client.getInputStream().read();
      } catch (IOException expected) {
        // Each handshake fails.
      }
    }
  }

  private static RegistrySettings over(String url, RegistryTls tls) {
    return new RegistrySettings(url, null, null, null, null, null, tls, false);
  }

  /** Returns once the registry has been asked twice. */
  private CompletableFuture<WriterSchema> findInBackground(Registry registry) {
    registry.waitWithoutEnd();
    var found = CompletableFuture.supplyAsync(() -> registry.find("ids/1", null));
    await().until(() -> stub.requests.size() >= 2);
    return found;
  }

  private static void assertFinds(RegistrySettings settings) throws IOException {
    assertThat(new Registry(settings).find("ids/1", null).avro()).hasToString(SCHEMA);
  }

  private static void assertFails(RegistrySettings settings, String message) {
    assertThatThrownBy(() -> new Registry(settings).find("ids/1", null))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining(message);
  }
}
