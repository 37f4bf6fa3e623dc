package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.TestBroker;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.record.Records;
import io.promptrank.record.event.Event;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Dead letters and their replay, against a real broker. Each test has topics of its own. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DlqIT {
  private static final String BODY = "{\"body\": \"We bought a heat pump.\"}";
  private static final String FIXED = "--text-field=body";

  @AutoClose private static TestBroker broker;
  private static Admin admin;
  private static KafkaProducer<String, String> producer;

  @BeforeAll
  static void start() throws IOException {
    broker = TestBroker.start();
    Map<String, Object> properties =
        Map.of(
            "bootstrap.servers",
            broker.address(),
            "max.request.size",
            32 << 20,
            "buffer.memory",
            64 << 20);
    admin = Admin.create(properties);
    producer = new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer());
  }

  @AfterAll
  static void stop() {
    producer.close();
    admin.close();
  }

  @Test
  void aReplaySendsTheChosenLettersOnceAndKeepsTheirSource() throws Exception {
    serve("once");
    long time = System.currentTimeMillis() - 9000;
    var traced = new ProducerRecord<>("once", 0, time, "a", BODY);
    traced.headers().add("traceparent", new byte[] {'t'});
    producer.send(traced).get();
    send("once", "b", "{\"text\": ");
    send("once", "c", BODY);
    send("once", "c", "{\"text\": \"Newer news\"}");
    serve("once");

    assertThat(dlq("once", "list", "--error=malformed").out())
        .contains("once-0@1  malformed  key b\n  not valid JSON")
        .doesNotContain("missing_text");
    assertThat(dlq("once", "replay", "--dry-run").err())
        .contains("2 would be sent, 1 skipped for a newer record.");
    assertThat(dlq("once", "replay", "--error=missing_text").out().lines())
        .containsExactly(
            "once-0@0  missing_text  sent", "once-0@2  missing_text  skipped for a newer record");
    assertThat(dlq("once", "replay", "--error=missing_text").err())
        .contains("0 sent, 1 sent before");
    assertThat(dlq("once", "list", "--output-format=json").out())
        .containsOnlyOnce("\"replayed\":true");
    assertThat(serve("once", FIXED)).contains("Events: 1. Tombstones: 0. Dead letters: 0.");

    TopicRecord replayed = read("once-out").get(1);
    assertThat(Records.event(replayed.value()).source())
        .isEqualTo(new Event.Source("once", 0, 0, time));
    assertThat(replayed.timestamp()).isEqualTo(time);
    assertThat(replayed.headers()).extracting(Header::key).containsExactly("traceparent");
    assertThat(read("once")).hasSize(4);
  }

  @Test
  void aRetryNeverOverwritesARecordThatOvertookIt() throws Exception {
    serve("race");
    send("race", "a", BODY);
    send("race", "b", BODY);
    serve("race");
    dlq("race", "replay");
    // As if the service had taken a newer record before it came to the retries.
    send("race", "a", null);
    admin
        .alterConsumerGroupOffsets(
            "race", Map.of(new TopicPartition("race", 0), new OffsetAndMetadata(3)))
        .all()
        .get();

    assertThat(serve("race", FIXED)).contains("Events: 1.", "Skipped: 1.");
    assertThat(read("race-out"))
        .extracting(record -> new String(record.key(), UTF_8))
        .containsExactly("b");
  }

  @Test
  void aLetterThatFailsAgainNamesItsFirstPlaceAndCanBeReplayedLater() throws Exception {
    serve("again");
    send("again", null, BODY);
    serve("again");
    dlq("again", "replay");

    assertThat(serve("again")).contains("Dead letters: 1.");
    assertThat(dlq("again", "replay").out().lines())
        .containsExactly("again-0@0  missing_text  sent");
    assertThat(serve("again", FIXED)).contains("Events: 1.");
    assertThat(dlq("again", "replay").err()).contains("0 sent");
  }

  @Test
  void aRecordNearTheSizeLimitIsALetterWithoutItsValueAndIsReplayedFromTheInput() throws Exception {
    Map<String, String> limit = Map.of("max.message.bytes", "1000000");
    admin
        .createTopics(
            Stream.of("big", "big-out-dlq")
                .map(name -> new NewTopic(name, 1, (short) 1).configs(limit))
                .toList())
        .all()
        .get();
    String value = BODY + " ".repeat(999_800 - BODY.length());
    send("big", "expired", value);
    send("big", "kept", value);
    assertThat(serve("big")).contains("Dead letters: 2.");
    admin
        .deleteRecords(Map.of(new TopicPartition("big", 0), RecordsToDelete.beforeOffset(1)))
        .all()
        .get();

    assertThat(dlq("big", "list").out())
        .contains("big-0@1  missing_text  key kept  (value omitted)");
    Run replay = dlq("big", "replay");
    assertThat(replay.out().lines())
        .containsExactly(
            "big-0@0  missing_text  gone from the input topic", "big-0@1  missing_text  sent");
    assertThat(replay.status()).isOne();
    assertThat(serve("big", FIXED)).contains("Events: 1.");
    assertThat(Records.event(read("big-out").get(0).value()).id()).isEqualTo("kept");
  }

  @Test
  void aTimestampThatTheOutputWouldRefuseBecomesTheCurrentTime() throws Exception {
    Map<String, String> lax =
        Map.of("message.timestamp.after.max.ms", String.valueOf(Long.MAX_VALUE));
    admin.createTopics(List.of(new NewTopic("future", 1, (short) 1).configs(lax))).all().get();
    long nextYear = Instant.now().plus(Duration.ofDays(365)).toEpochMilli();
    producer.send(new ProducerRecord<>("future", 0, nextYear, "a", "Heat pumps")).get();
    producer.send(new ProducerRecord<>("future", 0, nextYear, "b", BODY)).get();

    assertThat(serve("future")).contains("Events: 1. Tombstones: 0. Dead letters: 1.");
    assertThat(read("future-out").get(0).timestamp())
        .isLessThanOrEqualTo(System.currentTimeMillis());
  }

  @Test
  void settingsThatCouldStallAreRefusedAtStart() {
    Run run =
        command("stall", "run", "--model=none", "--http-port=-1", "--kafka=max.poll.records=1000");

    assertThat(run.status()).isOne();
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .contains("could stall. A poll of 1000 records");
  }

  private static String serve(String name, String... options) {
    Run run =
        command(
            name,
            Stream.concat(
                    Stream.of("run", "--model=none", "--until=end", "--http-port=-1"),
                    Stream.of(options))
                .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return run.err();
  }

  private static Run dlq(String name, String... words) {
    return command(name, Stream.concat(Stream.of("dlq"), Stream.of(words)).toArray(String[]::new));
  }

  private static Run command(String name, String... words) {
    Stream<String> names =
        Stream.of(
            "--bootstrap-servers=" + broker.address(),
            "--input-topic=" + name,
            "--output-topic=" + name + "-out",
            "--application-id=" + name);
    return Run.of(Stream.concat(Stream.of(words), names).toArray(String[]::new));
  }

  private static void send(String topic, String key, String value) throws Exception {
    producer.send(new ProducerRecord<>(topic, key, value)).get();
  }

  private static List<TopicRecord> read(String topic) {
    List<TopicRecord> records = new ArrayList<>();
    try (PartitionReader scan =
        new PartitionReader(
            new ClientSettings(Map.of("bootstrap.servers", broker.address())), null)) {
      scan.read(0, scan.ends(topic).get(0), records::add);
    }
    return records;
  }
}
