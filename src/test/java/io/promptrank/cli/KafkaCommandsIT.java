package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.promptrank.TestModels;
import io.promptrank.record.Records;
import io.promptrank.record.event.Event;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KafkaCommandsIT {
  private static final String MODEL = "--model=" + TestModels.SMALL;
  private static final String JSON = "--output-format=json";

  @TempDir Path folder;

  @Test
  void theDemoPrintsEachSampleAndWhatToTryNext() {
    Run demo = Run.of("demo", MODEL);

    assertThat(demo.status()).isZero();
    assertThat(demo.out().lines())
        .containsSubsequence("news", "support-ticket", "review-es", "ticket-de", "notice-ja")
        .anyMatch(line -> line.endsWith("Waschmaschine"));
    assertThat(demo.err()).contains("Try next:");
  }

  @Test
  void whatIsPublishedComesBackAsExtractGivesItAndSigtermStopsTheService() throws Exception {
    String file =
        Files.writeString(
                folder.resolve("notes.jsonl"),
                """
                {"id": "a", "title": "🐝 Bees", "text": "Honey bees pollinate apple orchards."}
                {"id": "b", "body": "This one has no text field."}
                {"text": "A heat pump moves warmth indoors with a small compressor."}
                """)
            .toString();
    Path log = folder.resolve("log");
    Process service = start(log, "run", "--embedded", "--port=0", "--http-port=0", MODEL);
    try {
      String servers = "--bootstrap-servers=" + address(service, log);

      Run published = Run.of("publish", servers, file);
      Run tailed = Run.of("tail", servers, "--limit=2", JSON);
      Run elsewhere = Run.of("tail", servers, "--output-topic=typo");
      service.destroy();

      assertThat(published.status()).isOne();
      assertThat(published.err()).contains("notes.jsonl:2: no field \"text\"");
      assertThat(events(tailed))
          .hasSize(2)
          .usingRecursiveFieldByFieldElementComparatorIgnoringFields("source")
          .isEqualTo(events(Run.of("extract", MODEL, JSON, file)));
      assertFails(elsewhere, 1, "There is no topic \"typo\"");
      assertThat(service.waitFor()).isZero();
      assertThat(Files.readString(log))
          .endsWith("Stopped. Events: 2. Tombstones: 0. Dead letters: 0.\n");
    } finally {
      service.destroyForcibly().waitFor();
    }
  }

  @Test
  void aBusyPortIsOneLine() throws IOException {
    try (ServerSocket taken = silentServer()) {
      String port = String.valueOf(taken.getLocalPort());

      assertFails(Run.of("broker", "--port", port), 1, "Cannot listen on port " + port);
      assertFails(Run.of("run", "--embedded", "--port", port), 1, "Cannot listen on port " + port);
    }
  }

  @Test
  void aBrokerThatDoesNotAnswerIsOneLine() throws IOException {
    try (ServerSocket silent = silentServer()) {
      String address = "127.0.0.1:" + silent.getLocalPort();

      Run result =
          Run.of(
              "run",
              "--bootstrap-servers=" + address,
              "--kafka=default.api.timeout.ms=300",
              "--kafka=request.timeout.ms=300");

      assertFails(result, 1, "No Kafka broker answers at " + address);
    }
  }

  @Test
  void aMissingFileIsOneLine() {
    String missing = folder.resolve("missing.txt").toString();

    assertFails(Run.of("publish", missing), 1, "missing.txt: no such file");
    assertFails(Run.of("demo", missing), 1, "missing.txt: no such file");
  }

  @Test
  void wrongUsageIsOneLineThatQuotesNoSecret() {
    assertFails(Run.of("run"), 2, "either --bootstrap-servers, or --embedded");
    assertFails(Run.of("run", "--embedded", "--output-topic=documents"), 2, "must differ");
    assertFails(Run.of("tail", "--from=yesterday"), 2, "is not earliest, latest or a time");
    Run secret = Run.of("tail", "--kafka", "hunter2");
    assertFails(secret, 2, "--kafka takes KEY=VALUE");
    assertThat(secret.err()).doesNotContain("hunter2");
  }

  private static void assertFails(Run result, int status, String message) {
    assertThat(result.err().lines()).singleElement().asString().contains(message);
    assertThat(result.status()).isEqualTo(status);
  }

  private static ServerSocket silentServer() throws IOException {
    return new ServerSocket(0, 50, InetAddress.getAllByName("127.0.0.1")[0]);
  }

  private static List<Event> events(Run run) {
    return run.out().lines().map(line -> Records.event(line.getBytes(UTF_8))).toList();
  }

  private Process start(Path log, String... args) throws IOException {
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    java.command().addAll(List.of(args));
    return java.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  private static String address(Process service, Path log) throws IOException {
    Pattern address = Pattern.compile("Running: .* at (127\\.0\\.0\\.1:\\d+)");
    await()
        .atMost(Duration.ofMinutes(4))
        .until(() -> !service.isAlive() || address.matcher(Files.readString(log)).find());
    Matcher found = address.matcher(Files.readString(log));
    assertThat(found.find()).as(Files.readString(log)).isTrue();
    return found.group(1);
  }
}
