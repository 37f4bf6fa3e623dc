package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.TestBroker;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Records that the first release left on topics are still read, and still written, under its config
 * file. The tests share the input topic, which those records name, and no other.
 */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReleaseRecordsIT {
  private static final String STACK_TRACE = "__streams.errors.stacktrace";

  @AutoClose private static TestBroker broker;
  @AutoClose private static Admin admin;
  @AutoClose private static KafkaProducer<String, byte[]> producer;

  /** The value is in Base64, so that any bytes can be compared. */
  private record Stored(long timestamp, String key, String value, Map<String, String> headers) {
    static Stored in(String name) throws IOException {
      JsonNode json = Release.parse(Release.text("kafka/" + name + ".json")).get(0);
      Map<String, String> headers = new LinkedHashMap<>();
      json.get("headers").forEachEntry((key, value) -> headers.put(key, value.asText()));
      String value =
          json.has("value")
              ? Base64.getEncoder().encodeToString(json.get("value").asText().getBytes(UTF_8))
              : json.get("value_base64").asText();
      return new Stored(json.get("timestamp").asLong(), json.get("key").asText(), value, headers);
    }

    static Stored of(ConsumerRecord<String, byte[]> record) {
      Map<String, String> headers = new LinkedHashMap<>();
      record
          .headers()
          .forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
      String value = Base64.getEncoder().encodeToString(record.value());
      return new Stored(record.timestamp(), record.key(), value, headers);
    }

    /** A dead letter or a retry has the time at which it was written. */
    Stored at(long time) {
      return new Stored(time, key, value, headers);
    }

    Stored withValue(String text) {
      return new Stored(
          timestamp, key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8)), headers);
    }

    byte[] bytes() {
      return Base64.getDecoder().decode(value);
    }

    /** Of a stack trace, only the exception's name is a promise. */
    Stored withoutFrames() {
      Map<String, String> kept = new LinkedHashMap<>(headers);
      kept.computeIfPresent(STACK_TRACE, (name, trace) -> trace.lines().findFirst().orElse(""));
      return new Stored(timestamp, key, value, kept);
    }
  }

  @BeforeAll
  static void start() throws Exception {
    broker = TestBroker.start();
    Map<String, Object> properties = Map.of("bootstrap.servers", broker.address());
    admin = Admin.create(properties);
    producer = new KafkaProducer<>(properties, new StringSerializer(), new ByteArraySerializer());
    createTopic("articles", Stored.in("document"), Stored.in("bad-document"));
  }

  @Test
  void theServiceWritesTheSameAvroEventAndDeadLetter() throws Exception {
    serve("written");

    assertThat(onlyRecordOn("written").withValue("")).isEqualTo(Stored.in("event").withValue(""));
    assertThat(asTheReleaseReadsIt(onlyRecordOn("written")))
        .isEqualTo(asTheReleaseReadsIt(Stored.in("event")));
    assertThat(onlyRecordOn("written-dlq").at(0).withoutFrames())
        .isEqualTo(Stored.in("dead-letter").at(0).withoutFrames());
  }

  @Test
  void tailReadsTheAvroEvent() throws Exception {
    createTopic("tailed", Stored.in("event"));

    assertThat(
            Release.withoutLaterFields(
                command("tail", "--output-topic=tailed", "--limit=1", "--output-format=json")))
        .isEqualTo(Release.text("kafka/tail.jsonl"));
  }

  @Test
  void theDeadLetterIsListedAndReplayedAsTheSameRetry() throws Exception {
    createTopic("newsroom-retry");
    createTopic("phrases-dlq", Stored.in("dead-letter").at(System.currentTimeMillis()));

    assertThat(untimed(command("dlq", "list", "--output-format=json")))
        .isEqualTo(untimed(Release.text("kafka/dlq-list.jsonl")));
    assertThat(command("dlq", "replay").lines())
        .containsExactly("articles-0@1  missing_text  sent");
    assertThat(onlyRecordOn("newsroom-retry").at(0)).isEqualTo(Stored.in("retry").at(0));
  }

  @Test
  void theServiceMakesTheSameEventOfTheRetry() throws Exception {
    createTopic("retried-retry", Stored.in("retry").at(System.currentTimeMillis()));

    serve("retried", "--from=latest", "--text-field=content", "--output-format=json");

    Stored event = onlyRecordOn("retried");
    assertThat(event.withValue(Release.withoutLaterFields(new String(event.bytes(), UTF_8))))
        .isEqualTo(Stored.in("replayed-event"));
  }

  private static GenericRecord asTheReleaseReadsIt(Stored event) throws IOException {
    var decoder =
        new BinaryMessageDecoder<GenericRecord>(
            GenericData.get(), new Schema.Parser().parse(new File("schemas/event-1.avsc")));
    decoder.addSchema(new Schema.Parser().parse(new File("schemas/event.avsc")));
    return decoder.decode(event.bytes());
  }

  private static JsonNode untimed(String listed) throws IOException {
    List<JsonNode> letters = Release.parse(listed);
    assertThat(letters).hasSize(1);
    return ((ObjectNode) letters.get(0)).putNull("time");
  }

  private static void serve(String name, String... options) {
    Stream<String> run =
        Stream.of(
            "run",
            Release.RANKING,
            "--until=end",
            "--output-topic=" + name,
            "--application-id=" + name);
    command(Stream.concat(run, Stream.of(options)).toArray(String[]::new));
  }

  private static String command(String... words) {
    Stream<String> shared =
        Stream.of(
            "--config=" + Release.path("service.properties"),
            "--bootstrap-servers=" + broker.address());
    return Release.output(Stream.concat(Stream.of(words), shared).toArray(String[]::new));
  }

  private static void createTopic(String topic, Stored... records) throws Exception {
    // By default, the broker would delete records as old as these.
    NewTopic lasting = new NewTopic(topic, 1, (short) 1).configs(Map.of("retention.ms", "-1"));
    admin.createTopics(List.of(lasting)).all().get();
    for (Stored stored : records) {
      var record = new ProducerRecord<>(topic, 0, stored.timestamp(), stored.key(), stored.bytes());
      stored.headers().forEach((name, text) -> record.headers().add(name, text.getBytes(UTF_8)));
      producer.send(record).get();
    }
  }

  private static Stored onlyRecordOn(String topic) {
    Map<String, Object> properties =
        Map.of(
            "bootstrap.servers",
            broker.address(),
            "isolation.level",
            "read_committed",
            "fetch.max.wait.ms",
            50);
    try (var consumer =
        new KafkaConsumer<>(properties, new StringDeserializer(), new ByteArrayDeserializer())) {
      TopicPartition partition = new TopicPartition(topic, 0);
      consumer.assign(List.of(partition));
      consumer.seek(partition, 0);
      // A poll may bring only a transaction's marker.
      var records =
          await()
              .pollInSameThread()
              .atMost(Duration.ofSeconds(30))
              .until(
                  () -> consumer.poll(Duration.ofSeconds(1)).records(partition),
                  not(List::isEmpty));
      assertThat(records).as(topic).hasSize(1);
      return Stored.of(records.get(0));
    }
  }
}
