package io.promptrank.kafka.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.promptrank.TestBroker;
import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.extract.Pipeline;
import io.promptrank.kafka.admin.Publisher;
import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.admin.TopicReader;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.Records;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.OffsetUnit;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A real broker and a real model. Each test has topics of its own. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KeyphraseServiceIT {
  private static final String PUMPS = "A heat pump moves warmth indoors with a small compressor.";
  private static final List<String> TEXTS =
      List.of(
          PUMPS,
          "The night train to Vienna has new sleeping cars and a dining car.",
          "🐝 Honey bees pollinate apple orchards in early spring.",
          "The central bank raised interest rates to slow inflation.",
          "Coral reefs bleach when sea water stays warm for weeks.",
          "A compiler turns source code into machine instructions.");

  private static TestBroker broker;
  private static Cluster cluster;
  private static Pipeline extractor;
  private static KafkaProducer<String, String> producer;

  @BeforeAll
  static void start() throws Exception {
    extractor = extractor();
    broker = TestBroker.start();
    // A failed service stays in its group, so its restart waits for the session to end.
    cluster =
        Cluster.reach(
            broker.address(),
            Map.of(
                "consumer.session.timeout.ms", "6000", "consumer.heartbeat.interval.ms", "1000"));
    var text = new StringSerializer();
    producer = new KafkaProducer<>(cluster.clients().of("producer"), text, text);
  }

  @AfterAll
  static void stop() throws Exception {
    producer.close();
    broker.close();
    extractor.close();
  }

  @Test
  void eventsAreWhatTheLibraryGivesInTheOrderOfTheirPartition() throws Exception {
    var prepared = prepare("same");
    List<Extraction> expected = new ArrayList<>();
    for (String text : TEXTS) {
      send("same", "plain", text);
      send("same", "json", "{\"title\": \"Field notes\", \"text\": \"" + text + "\"}");
      expected.add(extractor.extract(Document.of(text)));
      expected.add(extractor.extract(Document.of("Field notes", text)));
    }

    try (var service = prepared.start(extractor, monitor())) {
      List<Event> events = events(read("same-out", expected.size()));

      assertThat(events).hasSameSizeAs(expected);
      for (int i = 0; i < events.size(); i++) {
        assertThat(events.get(i).source().offset()).isEqualTo(i);
        assertThat(events.get(i).keyphrases()).isNotEmpty().isEqualTo(expected.get(i).keyphrases());
        assertThat(events.get(i).extractor()).isEqualTo(expected.get(i).extractor());
      }
    }
  }

  @Test
  void eachInputHasOneOutcomeAndABadOneHoldsNothingUp() throws Exception {
    create(new NewTopic("mixed-out", 1, (short) 1).configs(Map.of("max.message.bytes", "5000")));
    var prepared = prepare("mixed");
    long time = System.currentTimeMillis() - 5000;
    var traced = new ProducerRecord<>("mixed", 0, time, "k", PUMPS);
    traced
        .headers()
        .add("traceparent", new byte[] {'t'})
        .add("apicurio.value.globalId", new byte[] {1});
    producer.send(traced).get();
    send("mixed", "broken", "{\"text\": ");
    send("mixed", "elsewhere", "{\"body\": \"Heat pumps\"}");
    send("mixed", "big", "{\"text\": \"Heat pumps\", \"id\": \"" + "x".repeat(5000) + "\"}");
    send("mixed", "k", null);
    send("mixed", null, "{\"id\": \"a-17\", \"text\": \"Heat pumps\"}");

    try (var service = prepared.start(extractor, monitor())) {
      var out = read("mixed-out", 3);
      var dead = read("mixed-dlq", 3);

      assertThat(out).extracting(record -> text(record.key())).containsExactly("k", "k", "a-17");
      assertThat(out.get(0).timestamp()).isEqualTo(time);
      assertThat(out.get(0).headers()).extracting(Header::key).containsExactly("traceparent");
      assertThat(out.get(1).value()).isNull();
      assertThat(dead)
          .extracting(record -> record.text("promptrank.error"))
          .containsExactly("malformed", "missing_text", "too_large");
      assertThat(text(dead.get(0).key())).isEqualTo("broken");
      assertThat(text(dead.get(0).value())).isEqualTo("{\"text\": ");
      assertThat(service.summary()).isEqualTo("Events: 2. Tombstones: 1. Dead letters: 3.");
    }
  }

  @Test
  void aFaultInTheEnvironmentStopsTheServiceAndARestartLosesAndRepeatsNothing() throws Exception {
    var prepared = prepare("restart");
    Pipeline failing = extractor();
    try (var service = prepared.start(failing, monitor())) {
      send("restart", "before", PUMPS);
      read("restart-out", 1);
      failing.close();
      send("restart", "during", PUMPS);

      assertThatIOException()
          .isThrownBy(() -> service.runUntil(new CompletableFuture<>()))
          .withMessageStartingWith("The service has stopped: The extractor is closed.")
          .withMessageContaining("It was at restart-0@1,");
    }
    send("restart", "after", PUMPS);

    try (var service = prepared.start(extractor, monitor())) {
      assertThat(events(read("restart-out", 3)))
          .extracting(Event::id)
          .containsExactly("before", "during", "after");
    }
  }

  @Test
  void aTimestampThatTheOutputWouldRefuseBecomesTheCurrentTime() throws Exception {
    create(
        new NewTopic("strict-out", 1, (short) 1)
            .configs(
                Map.of(
                    "message.timestamp.before.max.ms",
                    "3600000",
                    "message.timestamp.after.max.ms",
                    "60000")));
    var prepared = prepare("strict");
    long now = System.currentTimeMillis();
    for (long minutes : List.of(-120L, 30L, -30L)) {
      producer.send(new ProducerRecord<>("strict", 0, now + minutes * 60_000, "k", "Tea")).get();
    }

    try (var service = prepared.start(extractor, monitor())) {
      var out = read("strict-out", 3);

      assertThat(out.subList(0, 2))
          .allSatisfy(
              record -> assertThat(record.timestamp()).isBetween(now, System.currentTimeMillis()));
      assertThat(out.get(2).timestamp()).isEqualTo(now - 30 * 60_000);
    }
  }

  @Test
  void aStopThatRunsOutOfTimeIsAFailure() throws Exception {
    var prepared = prepare("hurried");
    var service = prepared.start(extractor, monitor());

    assertThatIOException()
        .isThrownBy(() -> service.close(Duration.ofMillis(1)))
        .withMessageStartingWith("The service did not stop within");
  }

  @Test
  void newTopicsTakeAfterTheInput() throws Exception {
    create(
        new NewTopic("table", 3, (short) 1)
            .configs(Map.of("cleanup.policy", "compact", "retention.ms", "86400000")));

    prepare("table");

    try (var topics = new TopicAdmin(cluster, RecordLimit.DEFAULT)) {
      var output = topics.input("table-out");
      var deadLetters = topics.input("table-dlq");
      assertThat(List.of(output.partitions(), deadLetters.partitions())).containsOnly(3);
      assertThat(output.config().get("cleanup.policy").value()).contains("compact");
      assertThat(output.config().get("retention.ms").value()).isEqualTo("86400000");
      assertThat(deadLetters.config().get("cleanup.policy").value()).isEqualTo("delete");
    }
  }

  @Test
  void namesATopicThatCannotBeCreated() throws Exception {
    // Kafka refuses a name that differs from another only by a dot for an underscore.
    create(new NewTopic("web_pages", 1, (short) 1));

    assertThatIOException()
        .isThrownBy(() -> prepare("web.pages"))
        .withMessageStartingWith("Topic \"web.pages\" is missing and cannot be created: ");
  }

  @Test
  void refusesACompactedDeadLetterTopic() throws Exception {
    create(new NewTopic("keyed-dlq", 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));

    assertThatIOException()
        .isThrownBy(() -> prepare("keyed"))
        .withMessageStartingWith("Topic \"keyed-dlq\" is compacted");
  }

  @Test
  void publishingGoesOnAfterADocumentThatIsTooLargeForTheTopic() throws Exception {
    create(new NewTopic("narrow", 1, (short) 1).configs(Map.of("max.message.bytes", "5000")));

    try (var publisher = new Publisher(cluster, "narrow", RecordLimit.DEFAULT)) {
      assertThatThrownBy(() -> publisher.send("big", new byte[6000]))
          .isInstanceOf(InvalidDocumentException.class)
          .hasMessageStartingWith("6000 bytes, too large for the limit of 5000");
      publisher.send("small", new byte[10]);
    }

    assertThat(read("narrow", 1)).extracting(record -> text(record.key())).containsExactly("small");
  }

  @Test
  void readsFromATimeOrFromTheEnd() throws Exception {
    create(new NewTopic("timed", 1, (short) 1));
    Instant noon = Instant.now().minusSeconds(60);
    producer.send(new ProducerRecord<>("timed", 0, noon.toEpochMilli() - 1, "morning", "")).get();
    producer.send(new ProducerRecord<>("timed", 0, noon.toEpochMilli(), "noon", "")).get();

    try (var fromNoon = new TopicReader(cluster, "timed", new StartPosition.At(noon));
        var fromEnd = new TopicReader(cluster, "timed", new StartPosition.Latest())) {
      send("timed", "evening", "");

      assertThat(text(read(fromNoon, 1).get(0).key())).isEqualTo("noon");
      assertThat(text(read(fromEnd, 1).get(0).key())).isEqualTo("evening");
    }
  }

  private static Pipeline extractor() throws IOException {
    return TestModels.pipeline(TestModels.SMALL, "default");
  }

  private static PreparedService prepare(String name) throws Exception {
    return PreparedService.on(
        cluster,
        new ServiceSettings(
            new Topics(name, name, name + "-out", name + "-dlq"),
            Guarantee.EXACTLY_ONCE,
            new RecordFormats(
                InputSettings.DEFAULT,
                new Frames(),
                new OutputSettings(OffsetUnit.UTF16, List.of(), null),
                null,
                false)));
  }

  private static void create(NewTopic topic) throws Exception {
    try (Admin admin = cluster.admin()) {
      admin.createTopics(List.of(topic)).all().get();
      await().until(() -> admin.listTopics().names().get().contains(topic.name()));
    }
  }

  private static void send(String topic, String key, String value) throws Exception {
    producer.send(new ProducerRecord<>(topic, key, value)).get();
  }

  private static List<TopicRecord> read(String topic, int atLeast) throws IOException {
    try (var reader = new TopicReader(cluster, topic, new StartPosition.Earliest())) {
      return read(reader, atLeast);
    }
  }

  private static List<TopicRecord> read(TopicReader reader, int atLeast) {
    List<TopicRecord> records = new ArrayList<>();
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInSameThread()
        .until(() -> records.addAll(reader.poll()) && records.size() >= atLeast);
    return records;
  }

  private static List<Event> events(List<TopicRecord> records) {
    return records.stream().map(record -> Records.event(record.value())).toList();
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }

  private static Monitor monitor() {
    var settings =
        new ServiceSettings(
            Topics.DEFAULT,
            Guarantee.EXACTLY_ONCE,
            RecordFormats.of(InputSettings.DEFAULT, OutputSettings.DEFAULT));
    return new Monitor(settings, new WorkMetrics(), Duration.ofMinutes(5));
  }
}
