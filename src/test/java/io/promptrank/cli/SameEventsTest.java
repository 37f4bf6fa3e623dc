package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Futures;
import io.promptrank.TestModels;
import io.promptrank.cli.console.Terminal;
import io.promptrank.extract.Pipeline;
import io.promptrank.http.TestServer;
import io.promptrank.record.json.Json;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** One document has one event, from a file, a pipe or a request. */
@Timeout(120)
class SameEventsTest {
  private static final int CLIENTS = 16;

  @Test
  void sixteenClientsGetTheEventsOfExtractAloneAndInBatches() throws Exception {
    List<String> words =
        List.of(Files.readString(Path.of("load-tests/texts.txt")).split("\\s+", -1));
    List<String> documents =
        IntStream.range(0, 48)
            .mapToObj(
                i ->
                    Json.object()
                        .put("id", i)
                        .put("text", String.join(" ", words.subList(9 * i, 9 * i + 4 + i % 20)))
                        .toString())
            .toList();
    List<String> events =
        Run.withInput(String.join("\n", documents), "extract", "--output-format=json", "-")
            .out()
            .lines()
            .toList();
    assertThat(events).hasSize(48);

    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try (Pipeline pipeline = TestModels.pipeline(null, "default");
        TestServer server = TestServer.of(pipeline, null, 64)) {
      HttpClient http = HttpClient.newHttpClient();
      Function<String, Future<String>> post =
          body ->
              clients.submit(
                  () ->
                      http.send(
                              HttpRequest.newBuilder(URI.create(server.url() + "/v1/extract"))
                                  .POST(HttpRequest.BodyPublishers.ofString(body))
                                  .build(),
                              HttpResponse.BodyHandlers.ofString())
                          .body());
      Function<List<String>, List<String>> batches =
          all ->
              Lists.partition(all, 3).stream()
                  .map(some -> "[" + String.join(",", some) + "]")
                  .toList();

      assertThat(documents.stream().map(post).toList())
          .map(Futures::getUnchecked)
          .isEqualTo(events);
      assertThat(batches.apply(documents).stream().map(post).toList())
          .map(Futures::getUnchecked)
          .isEqualTo(batches.apply(events));
    } finally {
      clients.shutdownNow();
    }
  }

  @Test
  void aPipeAnswersEachLineBeforeTheNextComes() throws Exception {
    PipedOutputStream requests = new PipedOutputStream();
    PipedInputStream replies = new PipedInputStream(1 << 16);
    Terminal terminal =
        new Terminal(
            new PipedInputStream(requests),
            new PipedOutputStream(replies),
            new ByteArrayOutputStream(),
            false);
    var status =
        CompletableFuture.supplyAsync(
            () ->
                Main.run(
                    terminal,
                    Map.of(),
                    "extract",
                    "--model=none",
                    "--line-by-line",
                    "--max-record-bytes=50",
                    "-"),
            task -> new Thread(task).start());
    BufferedReader lines = new BufferedReader(new InputStreamReader(replies, UTF_8));

    List<String> answers = new ArrayList<>();
    for (String line :
        List.of(
            "a",
            "",
            "{\"text\": \"A pump\",",
            "{\"id\": 7, \"text\": \"A pump\"}\r",
            "{\"id\": \"x\"}",
            "A valve",
            "x".repeat(51),
            "[{\"text\": \"\"}]")) {
      requests.write((line + "\n").getBytes(UTF_8));
      requests.flush();
      JsonNode reply = Json.parse(lines.readLine());
      answers.add(
          reply.get("id").asText()
              + " "
              + reply.path("error").asText(reply.findValuesAsText("text").toString()));
    }
    requests.close();

    assertThat(answers)
        .containsExactly(
            "stdin:1 []",
            "stdin:2 []",
            "stdin:3 malformed",
            "7 [pump]",
            "x missing_text",
            "stdin:6 [valve]",
            "stdin:7 too_large",
            "stdin:8 malformed");
    assertThat(status.get()).isEqualTo(1);
  }
}
