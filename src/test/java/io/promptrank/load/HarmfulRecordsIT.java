package io.promptrank.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.promptrank.TestBroker;
import io.promptrank.cli.Main;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.TopicRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Records that end a process, so the service is one of its own, with a small heap. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HarmfulRecordsIT {
  private static final int HEAP_MB = 160;
  @AutoClose private static TestBroker broker;
  @AutoClose private static KafkaProducer<String, byte[]> producer;

  @BeforeAll
  static void start() throws IOException {
    broker = TestBroker.start();
    producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                broker.address(),
                "compression.type",
                "zstd",
                "max.request.size",
                256 << 20,
                "buffer.memory",
                256 << 20),
            new StringSerializer(),
            new ByteArraySerializer());
  }

  @Test
  @Tag("slow")
  void aRecordThatEndsTheProcessIsPoisonAfterThreeDeathsAlone() throws Exception {
    send("deadly", "before", null);
    send("deadly", "guilty", Saboteur.Harm.OUT_OF_MEMORY);
    send("deadly", "after", null);

    List<Integer> statuses = new ArrayList<>();
    while (!statuses.contains(0) && statuses.size() < 8) {
      statuses.add(service("deadly").status());
    }

    assertThat(statuses).containsExactly(1, 1, 1, 1, 0);
    assertThat(read("deadly-out")).map(HarmfulRecordsIT::key).containsExactly("before", "after");
    assertThat(read("deadly-out-dlq"))
        .singleElement()
        .satisfies(
            letter -> {
              assertThat(
                      List.of(
                          key(letter),
                          letter.text("promptrank.error"),
                          letter.text("__streams.errors.offset")))
                  .containsExactly("guilty", "poison", "1");
              assertThat(letter.value()).asString(UTF_8).isEqualTo("Heat pumps");
            });
  }

  @Test
  void aRecordThatExpandsIsADeadLetterOrElseIsNamedAndSkipped() throws Exception {
    send("bomb", "first", null);
    producer.send(new ProducerRecord<>("bomb", "large", new byte[(HEAP_MB / 4) << 20])).get();
    send("bomb", "second", null);
    producer.send(new ProducerRecord<>("bomb", "huge", new byte[HEAP_MB << 20])).get();
    send("bomb", "third", null);

    Program stuck = service("bomb");
    assertThat(stuck.status()).as(stuck.log()).isEqualTo(1);
    assertThat(stuck.log()).contains("cannot read the batch at bomb-0@3");
    String command = StringUtils.substringBetween(stuck.log(), "promptrank dlq skip", "\n");

    Program tooFar = program(("dlq skip" + command.replace("@3", "@4")).split(" "));
    assertThat(tooFar.status()).isEqualTo(1);
    assertThat(tooFar.log()).contains("Records before bomb-0@4 have no outcome yet.");
    Program skip = program(("dlq skip" + command).split(" "));
    assertThat(skip.status()).as(skip.log()).isZero();
    assertThat(service("bomb").status()).isZero();

    assertThat(read("bomb-out"))
        .map(HarmfulRecordsIT::key)
        .containsExactly("first", "second", "third");
    assertThat(read("bomb-out-dlq"))
        .map(
            letter ->
                Stream.of(
                        "promptrank.error", "__streams.errors.offset", "promptrank.payload_omitted")
                    .map(letter::text)
                    .collect(joining(" ")))
        .containsExactly("too_large 1 true", "poison 3 true");
  }

  private static void send(String topic, String key, Saboteur.Harm harm) throws Exception {
    var record = new ProducerRecord<>(topic, key, "Heat pumps".getBytes(UTF_8));
    if (harm != null) {
      record.headers().add(Saboteur.HEADER, harm.name().getBytes(UTF_8));
    }
    producer.send(record).get();
  }

  private static List<TopicRecord> read(String topic) {
    List<TopicRecord> records = new ArrayList<>();
    try (var reader =
        new PartitionReader(
            new ClientSettings(Map.of("bootstrap.servers", broker.address())), null)) {
      await()
          .pollInSameThread()
          .until(
              () -> {
                records.clear();
                reader.readAll(topic, records::add);
                return !records.isEmpty();
              });
    }
    return records;
  }

  private static String key(TopicRecord record) {
    return new String(record.key(), UTF_8);
  }

  private static Program service(String name) throws IOException {
    return program(
        "run",
        "--until=end",
        "--bootstrap-servers=" + broker.address(),
        "--model=none",
        "--http-port=-1",
        "--input-topic=" + name,
        "--output-topic=" + name + "-out",
        "--application-id=" + name,
        "--kafka=" + Saboteur.PROPERTY + "=" + Saboteur.class.getName());
  }

  private static Program program(String... arguments) throws IOException {
    return Program.java(Main.class, HEAP_MB, List.of(arguments));
  }
}
