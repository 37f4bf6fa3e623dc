package io.promptrank.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The archive's program as a process, in a folder outside the checkout. */
final class Installed implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final Process process;
  private final Path log;

  /** It unpacks the archive into {@code folder}, unless that has it. */
  Installed(Path folder, Map<String, String> environment, List<String> arguments) throws Exception {
    Path launcher = folder.resolve("promptrank/bin/promptrank");
    if (!Files.exists(launcher)) {
      output("tar", "-xzf", "target/promptrank.tar.gz", "-C", folder.toString());
    }
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    command.addAll(arguments);
    log = Files.createTempFile(folder, "", ".log");
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().merge("JAVA_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** What another tool prints, which must succeed. */
  static String output(String... command) throws Exception {
    Process tool =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String text =
        new String(tool.getInputStream().readAllBytes(), java.nio.charset.StandardCharsets.UTF_8);
    assertThat(tool.waitFor()).as(text).isZero();
    return text;
  }

  static HttpResponse<String> get(String url) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
  }

  /** Sends a good document. */
  HttpResponse<String> post(String path) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url() + path))
            .POST(HttpRequest.BodyPublishers.ofString(Documents.GOOD))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** Waits for the health checks to listen, and gives their address. */
  String url() throws IOException {
    Pattern announced = Pattern.compile("Health and metrics: (http://[\\d.:]+)");
    await().atMost(PATIENCE).until(() -> !process.isAlive() || announced.matcher(log()).find());
    Matcher found = announced.matcher(log());
    assertThat(found.find()).as(log()).isTrue();
    return found.group(1);
  }

  /** Waits until the page at {@code path} has that text. */
  void awaitPage(String path, String text) throws IOException {
    String url = url() + path;
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(300))
        .failFast(() -> assertThat(process.isAlive()).as(log()).isTrue())
        .ignoreExceptions()
        .untilAsserted(() -> assertThat(get(url).body()).contains(text));
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  int status() throws InterruptedException {
    return process.waitFor();
  }

  /** Sends SIGTERM. */
  int stop() throws InterruptedException {
    process.destroy();
    return status();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
