package io.promptrank.load;

import static org.awaitility.Awaitility.await;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/** Runs of {@code ./promptrank} with its default settings, against one broker. */
final class Trials implements AutoCloseable {
  private static final Duration QUIET = Duration.ofMinutes(2);

  private final String model;
  final String servers;
  private final Program broker;

  Trials(String model) throws IOException {
    this.model = model;
    int port = Program.freePort();
    this.servers = "127.0.0.1:" + port;
    this.broker = Program.launch(List.of("broker", "--port=" + port));
  }

  /** Creates a service's topics, and begins to read them. */
  static Audit audit(String servers, Topics topics, int partitions)
      throws InterruptedException, ExecutionException {
    List<String> names = List.of(topics.input(), topics.output(), topics.deadLetters());
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
      admin
          .createTopics(
              names.stream()
                  .map(name -> new NewTopic(name, Optional.of(partitions), Optional.empty()))
                  .toList())
          .all()
          .get();
      await()
          .atMost(QUIET)
          .pollDelay(Duration.ofSeconds(1))
          .until(() -> admin.listTopics().names().get().containsAll(names));
    }
    return new Audit(servers, topics);
  }

  /** Documents of the most words that are read, in each of 24 partitions, on one thread. */
  boolean largest() throws Exception {
    Texts texts = Texts.ofLengths(2, 70_000);
    try (Audit audit = audit(servers, Topics.DEFAULT, 24);
        Workload load = new Workload(servers, Topics.DEFAULT.input(), texts, 1)) {
      // Light traffic first, which makes Kafka Streams take more records between its looks at the
      // clock.
      try (Program service = service("--threads=1")) {
        for (int i = 0; i < 20; i++) {
          long serial = load.serial();
          load.tombstone();
          audit.awaitOutcomeFrom(serial);
        }
        long start = System.nanoTime();
        load.documentsAcross(24);
        load.flush();
        audit.drain(QUIET);
        System.out.printf(
            "24 documents in %.0f s, with a peak of %d MB%n",
            seconds(start), service.peakMegabytes());
        load.documentsAcross(24);
        load.flush();
        Thread.sleep(1000);
        start = System.nanoTime();
        int status = service.terminate();
        System.out.printf(
            "With 24 more waiting, SIGTERM took %.1f s and gave status %d%n",
            seconds(start), status);
      }
      try (Program service = service()) {
        audit.drain(QUIET);
      }
      return report(audit, texts);
    }
  }

  /** How long events pause after kill -9 and an immediate restart. */
  boolean recovery() throws Exception {
    Texts texts = Texts.ofLengths(20, 130);
    try (Audit audit = audit(servers, Topics.DEFAULT, 1);
        Workload load = new Workload(servers, Topics.DEFAULT.input(), texts, 1)) {
      load.documents(30);
      Program killed = service();
      audit.awaitOutcomeFrom(5);
      // The worst moment is with a transaction open, which readers must then wait out.
      do {
        killed.signal("CONT");
        load.documents(1);
        Thread.sleep(70);
        killed.signal("STOP");
        Thread.sleep(200);
      } while (audit.openTransactions() == 0);
      killed.kill();
      long start = System.nanoTime();
      try (Program restarted = service()) {
        long serial = load.serial();
        load.documents(1);
        audit.awaitOutcomeFrom(serial);
        System.out.printf(
            "A document published after the kill had its event in %.0f s%n", seconds(start));
        audit.drain(QUIET);
      }
      return report(audit, texts);
    }
  }

  /**
   * Resident memory by the minute, with documents from 20 words to 60,000 and the service half
   * busy.
   */
  boolean soak(int minutes) throws Exception {
    List<String> all = new ArrayList<>(Texts.ofLengths(180, 20, 20, 60, 130, 130, 500).all());
    all.addAll(Texts.ofLengths(5, 2000, 5000, 10_000, 20_000, 60_000).all());
    Texts texts = new Texts("mixed", all);
    try (Audit audit = audit(servers, Topics.DEFAULT, 4);
        Workload load = new Workload(servers, Topics.DEFAULT.input(), texts, 1)) {
      try (Program service = service()) {
        long start = System.nanoTime();
        for (int minute = 1; minute <= minutes; minute++) {
          while (seconds(start) < 60 * minute) {
            long began = System.nanoTime();
            load.documents(8);
            load.flush();
            audit.drain(QUIET);
            service.requireAlive();
            TimeUnit.NANOSECONDS.sleep(System.nanoTime() - began);
          }
          System.out.printf(
              "minute %d: %d documents, %d MB resident, peak %d MB%n",
              minute, load.serial(), service.megabytes(), service.peakMegabytes());
        }
      }
      return report(audit, texts);
    }
  }

  private boolean report(Audit audit, Texts texts) throws Exception {
    try (KeyphraseExtractor library = KeyphraseExtractor.builder().model(model).build()) {
      Checker.Findings findings = audit.findings(texts, library);
      long open = audit.openTransactions();
      System.out.printf("%s%n%d transactions open%n", findings, open);
      return findings.keeps(Guarantee.EXACTLY_ONCE) && open == 0;
    }
  }

  Program service(String... options) throws IOException {
    return Program.launch(
        Stream.concat(
                Stream.of(
                    "run", "--bootstrap-servers=" + servers, "--model=" + model, "--http-port=0"),
                Stream.of(options))
            .toList());
  }

  static double seconds(long since) {
    return (System.nanoTime() - since) / 1e9;
  }

  @Override
  public void close() {
    broker.close();
  }
}
