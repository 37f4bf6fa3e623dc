package io.promptrank.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.TestBroker;
import io.promptrank.TestModels;
import io.promptrank.cli.Main;
import io.promptrank.kafka.admin.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Short versions of the fault runs. The service is a process of its own. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultsIT {
  private static final Duration QUIET = Duration.ofSeconds(90);
  @AutoClose private static TestBroker broker;
  @AutoClose private static KeyphraseExtractor library;

  @BeforeAll
  static void start() throws IOException {
    broker = TestBroker.start();
    library =
        KeyphraseExtractor.builder()
            .model(TestModels.SMALL)
            .maxDocumentWords(2000)
            .maxWindows(2)
            .build();
  }

  @Test
  void aKillAndThenASigtermInTheMiddleOfABacklogLoseAndRepeatNothing() throws Exception {
    Texts texts = Texts.ofLengths(8, 80);
    try (Audit audit = Trials.audit(broker.address(), topics("kill"), 1);
        Workload load = new Workload(broker.address(), "kill", texts, 1);
        Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
      load.malformedAndTombstones();
      load.documents(80);
      try (Program killed = service("kill")) {
        audit.awaitOutcomeFrom(20);
        killed.kill();
      }
      assertThat(audit.findings(texts, library).lost()).as("inputs still to do").isPositive();
      try (Program stopped = service("kill")) {
        audit.drain(QUIET);
        long serial = load.serial();
        load.documents(40);
        audit.awaitOutcomeFrom(serial);
        assertThat(stopped.terminate()).as(stopped.log()).isZero();
      }
      assertThat(admin.describeConsumerGroups(List.of("kill")).all().get().get("kill").members())
          .isEmpty();
      assertThat(audit.openTransactions()).isZero();
      try (Program last = service("kill")) {
        audit.drain(QUIET);
      }

      assertThat(audit.findings(texts, library))
          .isEqualTo(new Checker.Findings(138, 0, 0, 0, 0, 0));
    }
  }

  /** With Kafka's own poll size, one pass over the partitions outlasts the transaction for ever. */
  @Test
  @Tag("slow")
  void slowRecordsInManyPartitionsDoNotStall() throws Exception {
    Texts texts = Texts.ofLengths(2, 1000);
    try (Audit audit = Trials.audit(broker.address(), topics("stall"), 32);
        Workload load = new Workload(broker.address(), "stall", texts, 1)) {
      load.documentsAcross(32);
      load.flush();
      try (Program service = service("stall", "--threads=1")) {
        audit.drain(QUIET);
        assertThat(service.log()).doesNotContain("WARN", "ERROR");
      }

      assertThat(audit.findings(texts, library)).isEqualTo(new Checker.Findings(32, 0, 0, 0, 0, 0));
    }
  }

  private static Topics topics(String name) {
    return new Topics(name, name, name + "-out", name + "-out-dlq");
  }

  private static Program service(String name, String... options) throws IOException {
    Stream<String> common =
        Stream.of(
            "run",
            "--bootstrap-servers=" + broker.address(),
            "--model=" + TestModels.SMALL,
            "--max-document-words=2000",
            "--max-windows=2",
            "--http-port=0",
            "--input-topic=" + name,
            "--output-topic=" + name + "-out",
            "--application-id=" + name,
            "--kafka=session.timeout.ms=6000",
            "--kafka=heartbeat.interval.ms=1000",
            "--kafka=transaction.timeout.ms=6000");
    return Program.java(Main.class, Stream.concat(common, Stream.of(options)).toList());
  }
}
