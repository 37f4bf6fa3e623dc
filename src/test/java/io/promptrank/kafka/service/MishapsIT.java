package io.promptrank.kafka.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import io.promptrank.TestModels;
import io.promptrank.extract.Pipeline;
import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.admin.TopicReader;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.broker.EmbeddedBroker;
import io.promptrank.kafka.broker.ManagedBroker;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.Replay;
import io.promptrank.kafka.deadletter.ReplayPlan;
import io.promptrank.load.Saboteur;
import io.promptrank.load.Saboteur.Harm;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A service without a model, on a broker with a vendor's policy. Each test has topics of its own.
 */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MishapsIT {
  @AutoClose private static EmbeddedBroker broker;
  @AutoClose private static Pipeline pipeline;
  @AutoClose private static Admin admin;
  @AutoClose private static KafkaProducer<String, String> producer;
  private static Cluster cluster;

  @BeforeAll
  static void start() throws Exception {
    broker = ManagedBroker.start();
    pipeline = TestModels.pipeline("none", "default");
    cluster = new Cluster(broker.address(), Map.of(Saboteur.PROPERTY, Saboteur.class.getName()));
    admin = cluster.admin();
    var text = new StringSerializer();
    producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", broker.address(), "metadata.max.age.ms", 200), text, text);
  }

  @Test
  void aRecordThatKeepsFailingIsPoisonAndItsLetterQuotesNoMessage() throws Exception {
    var prepared = prepare("bug");
    send("bug", 0, "thrown", Harm.EXCEPTION);
    send("bug", 0, "deep", Harm.STACK_OVERFLOW);
    send("bug", 0, "good", null);

    try (var service = prepared.start(pipeline, monitor())) {
      assertThat(read("bug-out", 1)).map(MishapsIT::key).containsExactly("good");
      List<TopicRecord> letters = read("bug-dlq", 2);
      assertThat(letters)
          .map(letter -> letter.text("promptrank.error"))
          .containsExactly("poison", "poison");
      assertThat(letters.get(0).text("__streams.errors.message"))
          .startsWith("it failed with IndexOutOfBoundsException in 3 trials");
      assertThat(letters.get(0).text("__streams.errors.stacktrace"))
          .contains("Saboteur")
          .doesNotContain("secret");
    }
  }

  @Test
  void aFullDiskIsNeverARecordsFault() throws Exception {
    var prepared = prepare("disk");
    send("disk", 0, "good", Harm.FULL_DISK);

    for (int start = 0; start < 5; start++) {
      try (var service = prepared.start(pipeline, monitor())) {
        assertThatIOException()
            .isThrownBy(() -> service.runUntilEndOr(new CompletableFuture<>()))
            .withMessageContaining("No space left on device. It was at disk-0@0");
      }
    }
  }

  @Test
  void aDeletedTopicStopsTheServiceByName() throws Exception {
    Monitor monitor = monitor();
    try (var unwritten = prepare("idle").start(pipeline, monitor());
        var written = prepare("busy").start(pipeline, monitor)) {
      send("busy", 0, "before", null);
      read("busy-out", 1);

      admin.deleteTopics(List.of("idle-dlq", "busy-out")).all().get();
      send("busy", 0, "after", null);

      assertThatIOException()
          .isThrownBy(() -> written.runUntil(new CompletableFuture<>()))
          .withMessageContaining("topic \"busy-out\" was deleted");
      assertThat(monitor.health().notReady()).isPresent();
      assertThatIOException()
          .isThrownBy(() -> unwritten.runUntil(new CompletableFuture<>()))
          .withMessageContaining("topic \"idle-dlq\" was deleted. The next start creates it");
    }
  }

  @Test
  void anAddedPartitionIsReadAndTheRetryTopicGainsOneToo() throws Exception {
    try (var service = prepare("grown").start(pipeline, monitor())) {
      send("grown", 0, "old", null);
      read("grown-out", 1);

      admin.createPartitions(Map.of("grown", NewPartitions.increaseTo(2))).all().get();
      send("grown", 1, "new", null);

      assertThat(read("grown-out", 2)).map(MishapsIT::key).containsExactly("old", "new");
      await().atMost(Duration.ofMinutes(1)).until(() -> topic("grown-retry").partitions() == 2);
    }
  }

  @Test
  void aStopDoesNotWaitForARebalanceThatABusyInstanceHoldsUp() throws Exception {
    var prepared = prepare("crowd");
    send("crowd", 0, "long", Harm.HANG);
    Monitor monitor = monitor();
    try (var busy = prepared.start(pipeline, monitor)) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> monitor.meters().scrape().matches("(?s).*promptrank_poll_records_sum\\S* 1.*"));
      var joining = prepared.start(pipeline, monitor());
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  admin
                          .describeConsumerGroups(List.of("crowd"))
                          .all()
                          .get()
                          .get("crowd")
                          .members()
                          .size()
                      == 2);

      assertThatCode(joining::close).doesNotThrowAnyException();
    }
  }

  @Test
  void aReplayIsReadThoughTheSharedSettingsBeginAtTheLatestOffset() throws Exception {
    Cluster latest = new Cluster(broker.address(), Map.of("auto.offset.reset", "latest"));
    var prepared = PreparedService.on(latest, settings("late"));
    producer.send(new ProducerRecord<>("late", "k", "{\"body\": \"Heat pumps\"}")).get();
    prepared.place(new StartPosition.Earliest());
    for (int letters = 1; letters <= 2; letters++) {
      try (var service = prepared.start(pipeline, monitor())) {
        read("late-dlq", letters);
      }
      assertThat(Replay.run(latest, settings("late").topics(), code -> true).steps())
          .map(ReplayPlan.Step::verdict)
          .containsExactly(ReplayPlan.Verdict.SEND);
    }
  }

  @Test
  void topicsAreAsLargeAsThePolicyAllowsAndPinNoDefault() throws Exception {
    prepare("capped");
    prepare("fixed");

    assertThat(topic("capped-out").maxBatchBytes()).isEqualTo(ManagedBroker.MAX_BYTES);
    assertThat(topic("fixed-out").maxBatchBytes()).isEqualTo(new RecordLimit(1 << 20).batchBytes());
    assertThat(List.of(topic("capped-out"), topic("capped-retry")))
        .map(topic -> topic.config().get("retention.ms").source())
        .containsOnly(ConfigEntry.ConfigSource.STATIC_BROKER_CONFIG);
  }

  @Test
  void checkGivesTheSizeThatIsAllowedAndWarnsOfAnOutputThatIsNotCompacted() throws Exception {
    admin
        .createTopics(
            List.of(
                new NewTopic("table", 1, (short) 1).configs(Map.of("cleanup.policy", "compact")),
                new NewTopic("table-out", 1, (short) 1)))
        .all()
        .get();
    await().until(() -> admin.listTopics().names().get().contains("table-out"));
    List<String> findings = new ArrayList<>();

    new KafkaCheckup(
            cluster,
            settings("table"),
            new Checkup((verdict, subject, finding) -> findings.add(verdict + " " + finding)))
        .run(false);

    assertThat(findings)
        .contains("OK \"table-dlq\" will be created, for records of 8388608 bytes.")
        .anyMatch(
            finding ->
                finding.startsWith("WARN Topic \"table\" is compacted and \"table-out\" is not"));
  }

  private static ServiceSettings settings(String name) {
    return new ServiceSettings(
        new Topics(name, name, name + "-out", name + "-dlq"),
        Guarantee.EXACTLY_ONCE,
        RecordFormats.of(InputSettings.DEFAULT, OutputSettings.DEFAULT));
  }

  private static PreparedService prepare(String name) throws Exception {
    return PreparedService.on(cluster, settings(name));
  }

  private static Monitor monitor() {
    return new Monitor(settings("any"), new WorkMetrics(), Duration.ofMinutes(5));
  }

  private static TopicAdmin.Topic topic(String name) throws Exception {
    try (var topics = new TopicAdmin(cluster, RecordLimit.DEFAULT)) {
      return topics.find(name).orElseThrow();
    }
  }

  private static void send(String topic, int partition, String key, Harm harm) throws Exception {
    var record = new ProducerRecord<>(topic, partition, key, "Heat pumps");
    if (harm != null) {
      record.headers().add(Saboteur.HEADER, harm.name().getBytes(UTF_8));
    }
    producer.send(record).get();
  }

  private static List<TopicRecord> read(String topic, int atLeast) throws IOException {
    List<TopicRecord> records = new ArrayList<>();
    try (var reader = new TopicReader(cluster, topic, new StartPosition.Earliest())) {
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInSameThread()
          .until(() -> records.addAll(reader.poll()) && records.size() >= atLeast);
    }
    return records;
  }

  private static String key(TopicRecord record) {
    return new String(record.key(), UTF_8);
  }
}
