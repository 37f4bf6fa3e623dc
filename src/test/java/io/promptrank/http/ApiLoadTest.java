package io.promptrank.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import io.promptrank.TestModels;
import io.promptrank.extract.Pipeline;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Who waits for whom. Cores are held by a latch, so nothing here depends on speed. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ApiLoadTest {
  private static final String SHORT = "The heat pump is broken.";
  private static final String LONG = (SHORT + " ").repeat(200);
  @AutoClose private static Pipeline pipeline;

  @BeforeAll
  static void start() throws IOException {
    pipeline = TestModels.pipeline("none", "default");
  }

  /** Keeps every core busy, as long documents of a stream would, and perhaps the spare thread. */
  private static AutoCloseable occupy(boolean spareToo) throws InterruptedException {
    int threads = pipeline.threads() + (spareToo ? 1 : 0);
    CountDownLatch busy = new CountDownLatch(threads);
    CountDownLatch free = new CountDownLatch(1);
    Supplier<Boolean> work =
        () -> {
          busy.countDown();
          Uninterruptibles.awaitUninterruptibly(free);
          return true;
        };
    for (int i = 0; i < threads; i++) {
      boolean spare = i == pipeline.threads();
      new Thread(
              () -> {
                var unused = spare ? pipeline.cores().atOnce(work) : pipeline.cores().inTurn(work);
              })
          .start();
    }
    busy.await();
    return free::countDown;
  }

  private static void awaitQueue(TestServer server, int requests) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(30))
        .until(() -> server.metric("http_queue") == requests);
  }

  private static String statusLine(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
  }

  @Test
  void aShortRequestPassesBusyCoresAndAFullQueueOfLongOnes() throws Exception {
    try (TestServer server = TestServer.of(pipeline, null, 2)) {
      List<CompletableFuture<HttpResponse<String>>> waiting;
      try (var cores = occupy(false)) {
        waiting = List.of(server.post("", LONG), server.post("", LONG));
        awaitQueue(server, 2);

        assertThat(server.post("", LONG).join().statusCode()).isEqualTo(429);
        assertThat(server.post("", SHORT).join().statusCode()).isEqualTo(200);
        assertThat(server.post("", "[\"A pump\"]").join().body()).contains("\"pump\"");
        assertThat(waiting).noneMatch(CompletableFuture::isDone);
      }
      assertThat(waiting).map(sent -> sent.join().statusCode()).containsOnly(200);
    }
  }

  @Test
  void aFullQueueRefusesAtOnceAndThenRecovers() throws Exception {
    try (TestServer server = TestServer.of(pipeline, null, 1)) {
      try (var cores = occupy(true)) {
        var unused = server.post("", SHORT);
        awaitQueue(server, 1);

        assertThat(server.post("", SHORT).join().statusCode()).isEqualTo(429);
        assertThat(server.get("/health/ready").statusCode()).isEqualTo(200);
      }
      awaitQueue(server, 0);
      assertThat(server.post("", SHORT).join().statusCode()).isEqualTo(200);
    }
  }

  @Test
  void aStreamGetsItsTurnsWhileABatchIsUnderWay() throws Exception {
    try (TestServer server = TestServer.of(pipeline, null, 64)) {
      var batch = server.post("", "[" + ("\"" + LONG + "\",").repeat(149) + "\"\"]");
      String events = "http_documents_total{application=\"test\",outcome=\"event\"";
      await().pollInterval(Duration.ofMillis(1)).until(() -> server.metric(events) > 0);

      assertThat(pipeline.cores().inTurn(() -> server.metric(events))).isLessThan(150);
      assertThat(Json.parse(batch.join().body())).hasSize(150);
    }
  }

  @Test
  void slowUploadsHoldNoWorkerAndNoPlace() throws Exception {
    List<Socket> slow = new ArrayList<>();
    try (TestServer server = TestServer.of(pipeline, null, 1)) {
      while (slow.size() < 50) {
        slow.add(server.begin("Content-Length: 100000", LONG));
      }

      assertThat(server.post("", LONG).join().statusCode()).isEqualTo(200);
      assertThat(server.post("", SHORT).join().statusCode()).isEqualTo(200);
    } finally {
      slow.forEach(IOUtils::closeQuietly);
    }
  }

  @Test
  void aBatchEndsWhenItsClientHasGone() throws Exception {
    try (TestServer server = TestServer.of(pipeline, null, 64)) {
      String batch = "[" + ("\"" + LONG + "\",").repeat(999) + "\"\"]";
      try (var cores = occupy(false);
          Socket gone = server.begin("Content-Length: " + batch.length(), batch)) {
        awaitQueue(server, 1);
      }
      awaitQueue(server, 0);

      assertThat(server.metric("http_documents_total{application=\"test\",outcome=\"event\""))
          .isLessThan(100);
    }
  }

  @Test
  void aBodyOverTheLimitIsRefusedBeforeItComesAndItsSenderHearsSo() throws Exception {
    int over = InputSettings.DEFAULT.maxRecordBytes() + 1;
    try (TestServer server = TestServer.of(pipeline, null, 64);
        Socket announced = server.begin("Content-Length: " + over, "");
        Socket asking = server.begin("Expect: 100-continue\r\nContent-Length: " + over, "");
        Socket deaf = server.begin("Content-Length: " + over, "a".repeat(over));
        Socket chunked =
            server.begin(
                "Transfer-Encoding: chunked",
                Integer.toHexString(over) + "\r\n" + "a".repeat(over))) {
      for (Socket client : List.of(announced, asking, deaf, chunked)) {
        assertThat(statusLine(client)).startsWith("HTTP/1.1 413");
      }
    }
  }

  @Test
  void bodiesInHandAreBoundedAndGiveTheirRoomBack() {
    Admission admission = new Admission(64, 100_000);
    Admission.Ticket first = admission.ticket();
    first.hold(60_000);

    assertThatThrownBy(() -> admission.ticket().expect(60_000))
        .hasMessageContaining("queue is full");
    assertThatThrownBy(() -> admission.ticket().hold(60_000)).hasMessageContaining("queue is full");
    first.withdraw();
    first.leave();
    admission.ticket().hold(100_000);
    assertThatThrownBy(() -> admission.ticket().hold(5000)).hasMessageContaining("queue is full");
  }

  @Test
  void itIsUnavailableBeforeItsStartAndAfterItsStopButFinishesWhatItAccepted() throws Exception {
    var settings =
        new ApiSettings(RecordFormats.of(InputSettings.DEFAULT, OutputSettings.DEFAULT), null, 64);
    CompletableFuture<HttpResponse<String>> accepted;
    try (TestServer server = new TestServer(settings)) {
      assertThat(server.post("", SHORT).join().statusCode()).isEqualTo(503);
      server.open(pipeline);
      try (var cores = occupy(false)) {
        accepted = server.post("", "[" + ("\"" + SHORT + SHORT + "\",").repeat(99) + "\"\"]");
        awaitQueue(server, 1);
        server.stop.complete(true);

        assertThat(server.post("", SHORT).join().statusCode()).isEqualTo(503);
        assertThat(server.get("/health/ready").body()).isEqualTo("stopping\n");
      }
    }
    assertThat(Json.parse(accepted.join().body())).hasSize(100);
  }

  @Test
  void aRequestIsDroppedIfItsClientLeftWhileItWaited() throws Exception {
    try (TestServer server = TestServer.of(pipeline, null, 64)) {
      CompletableFuture<HttpResponse<String>> patient;
      try (var cores = occupy(false)) {
        try (Socket gone = server.begin("Content-Length: " + LONG.length(), LONG)) {
          patient = server.post("", LONG);
          awaitQueue(server, 2);
        }
        Thread.sleep(200);
      }
      awaitQueue(server, 0);

      assertThat(patient.join().statusCode()).isEqualTo(200);
      assertThat(server.metric("http_documents_total{application=\"test\",outcome=\"event\""))
          .isEqualTo(1);
    }
  }

  @Test
  void largeBodiesAreParsedOneAtATime() {
    AtomicInteger running = new AtomicInteger();
    Supplier<Integer> work =
        () -> {
          running.incrementAndGet();
          Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(30));
          return running.getAndDecrement();
        };
    try (Scheduler scheduler = new Scheduler(pipeline.cores())) {
      assertThat(Stream.generate(() -> scheduler.submit(1 << 30, 1 << 30, work)).limit(4).toList())
          .map(CompletableFuture::join)
          .containsOnly(1);
    }
  }
}
