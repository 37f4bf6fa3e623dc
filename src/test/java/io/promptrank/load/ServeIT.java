package io.promptrank.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.promptrank.cli.Main;
import io.promptrank.record.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The API in a process of its own, alone and beside a stream. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeIT {
  @Test
  void serveTakesItsTokenFromAFileAndFinishesWhatItAcceptedAtSigterm(@TempDir Path folder)
      throws Exception {
    Path token = Files.writeString(folder.resolve("token"), "\uFEFFs3cret\r\n");
    finishesAtSigterm("serve", "--http-token-file=" + token);
  }

  @Test
  void soDoesRunBesideItsStream() throws Exception {
    finishesAtSigterm(
        "run", "--http-api", "--http-token=s3cret", "--embedded", "--port=" + Program.freePort());
  }

  private static void finishesAtSigterm(String... command) throws Exception {
    int port = Program.freePort();
    List<String> arguments = new ArrayList<>(List.of(command));
    arguments.addAll(List.of("--model=none", "--http-port=" + port));
    try (Program service = Program.java(Main.class, arguments)) {
      ApiClient client = new ApiClient(port, "s3cret");
      client.awaitReady(service);
      assertThat(new ApiClient(port, "wrong").post("A pump").statusCode()).isEqualTo(401);
      String document = "\"" + "The heat pump is broken. ".repeat(100) + "\"";
      var batch =
          client.postAsync("[" + String.join(",", Collections.nCopies(200, document)) + "]");
      await()
          .pollInterval(Duration.ofMillis(10))
          .until(
              () ->
                  client.get("/metrics").body().contains("queue{application=\"promptrank\"} 1.0"));

      assertThat(service.terminate()).as(service.log()).isZero();

      assertThat(Json.parse(batch.join().body()).findValues("keyphrases")).hasSize(200);
      assertThat(service.log()).doesNotContain("s3cret", "heat pump");
    }
  }
}
