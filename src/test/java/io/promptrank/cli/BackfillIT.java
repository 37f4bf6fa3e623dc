package io.promptrank.cli;

import static io.promptrank.record.avro.AvroBytes.bare;
import static io.promptrank.record.avro.AvroBytes.prefixed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.promptrank.TestBroker;
import io.promptrank.record.avro.AvroBytes;
import io.promptrank.record.avro.RegistryStub;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code run --until end} against a real broker. Each test has topics of its own. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackfillIT {
  @AutoClose private static TestBroker broker;

  @BeforeAll
  static void start() throws Exception {
    broker = TestBroker.start();
  }

  @Test
  void startsAtATimeAndStopsAtAnEndOfMarkersAndAbortedRecords() throws Exception {
    Instant noon = Instant.now().minusSeconds(60).truncatedTo(ChronoUnit.MILLIS);
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
        var producer = producer(Map.of("transactional.id", "upstream"))) {
      admin.createTopics(List.of(new NewTopic("news", 3, (short) 1))).all().get();
      producer.initTransactions();
      producer.beginTransaction();
      for (int i = -2; i < 5; i++) {
        producer
            .send(
                new ProducerRecord<>(
                    "news", 0, noon.toEpochMilli() + i, null, "Heat pumps".getBytes(UTF_8)))
            .get();
      }
      producer.commitTransaction();
      producer.beginTransaction();
      for (int partition = 0; partition < 2; partition++) {
        producer
            .send(new ProducerRecord<>("news", partition, null, "Aborted".getBytes(UTF_8)))
            .get();
      }
      producer.abortTransaction();
    }

    assertThat(run("news", "since", "--from=" + noon).err()).contains("Events: 5.");
    assertThat(run("news", "since", "--from=earliest").err())
        .contains("has run before", "Events: 0.");
    assertThat(run("news", "latest", "--from=LATEST").err()).contains("Events: 0.");
    assertThat(run("news", "all").err()).contains("Events: 7.");
  }

  @Test
  void avroGoesInAndComesOutAndWaitsForTheRegistry() throws Exception {
    Schema schema =
        AvroBytes.schema(
            "{'type': 'record', 'name': 'Note', 'fields': [{'name': 'text', 'type': 'string'}, {'name': 'shop', 'type': 'int'}]}");
    try (RegistryStub registry = new RegistryStub();
        var producer = producer(Map.of())) {
      String url = "--schema-registry=" + registry.url();
      byte[] value =
          prefixed(
              registry.add("notes-value", "AVRO", schema.toString()),
              bare(schema, "{'text': 'We bought a heat pump.', 'shop': 7}"));
      assertThat(run("notes", "waiting").err()).contains("Events: 0.");
      producer.send(new ProducerRecord<>("notes", "a".getBytes(UTF_8), value)).get();

      registry.failWith = 503;
      CompletableFuture<Run> waiting =
          CompletableFuture.supplyAsync(() -> run("notes", "waiting", url));
      await().atMost(Duration.ofMinutes(1)).until(() -> registry.requests.size() >= 3);
      registry.failWith = 0;
      assertThat(waiting.join().err()).contains("Events: 1. Tombstones: 0. Dead letters: 0.");

      assertThat(
              run("notes", "avro", url, "--output-format=avro", "--carry=shop", "--top-k=1").err())
          .contains("Events: 1.");
      Run tail =
          Run.of(
              "tail",
              "--bootstrap-servers=" + broker.address(),
              url,
              "--output-topic=avro",
              "--limit=1",
              "--output-format=csv",
              "--carry=shop");
      assertThat(tail.out())
          .containsPattern("\"a\",1,\"heat pump\",.*,\"7\",\"heatpump\",\"term\",\"\",\"\",\"\"\n");
      assertThat(registry.requests).contains("POST /subjects/avro-value/versions");
    }
  }

  /** {@code name} is the application's and its output topic's. */
  private static Run run(String input, String name, String... options) {
    Stream<String> common =
        Stream.of(
            "run",
            "--http-port=-1",
            "--bootstrap-servers=" + broker.address(),
            "--model=none",
            "--until=end",
            "--input-topic=" + input,
            "--output-topic=" + name,
            "--application-id=" + name);
    Run run = Run.of(Stream.concat(common, Stream.of(options)).toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  private static KafkaProducer<byte[], byte[]> producer(Map<String, Object> given) {
    Map<String, Object> properties = new HashMap<>(given);
    properties.put("bootstrap.servers", broker.address());
    return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }
}
