package io.promptrank.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.Document;
import io.promptrank.document.Keyphrase;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.load.Checker.Kind;
import io.promptrank.load.Checker.Seen;
import io.promptrank.record.Records;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads a service's topics as a {@code read_committed} consumer. The input topic is the truth. */
final class Audit implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final String servers;
  private final Topics topics;
  private final Consumer<byte[], byte[]> consumer;
  private final List<ConsumerRecord<byte[], byte[]>> inputs = new ArrayList<>();
  private final List<Seen> written = new ArrayList<>();
  private final Set<Long> answered = new HashSet<>();

  /** The topics must exist. */
  Audit(String servers, Topics topics) {
    this.servers = servers;
    this.topics = topics;
    this.consumer =
        new ClientSettings(Map.of("bootstrap.servers", servers))
            .consumer(Map.of("fetch.max.wait.ms", 200, "metadata.max.age.ms", 1000));
    follow();
  }

  /** Reads the partitions that the topics have now, and any new ones from their start. */
  void follow() {
    consumer.assign(
        Stream.of(topics.input(), topics.output(), topics.deadLetters())
            .flatMap(topic -> consumer.partitionsFor(topic).stream())
            .map(info -> new TopicPartition(info.topic(), info.partition()))
            .toList());
  }

  boolean follows(String topic, int partitions) {
    // Only a poll renews the consumer's metadata.
    read();
    follow();
    return consumer.assignment().contains(new TopicPartition(topic, partitions - 1));
  }

  /** For a topic that is about to be deleted. What was read of it is kept. */
  void leave(String topic) {
    consumer.assign(
        consumer.assignment().stream().filter(one -> !one.topic().equals(topic)).toList());
  }

  /** Reads for a moment, and gives how many outcomes came. */
  private int read() {
    int before = written.size();
    for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
      if (record.topic().equals(topics.input())) {
        inputs.add(record);
      } else if (record.topic().equals(topics.deadLetters())) {
        written.add(seen(record, Kind.DEAD_LETTER, List.of()));
      } else {
        written.add(
            record.value() == null
                ? seen(record, Kind.TOMBSTONE, List.of())
                : seen(record, Kind.EVENT, Records.event(record.value()).keyphrases()));
      }
    }
    written.subList(before, written.size()).forEach(outcome -> answered.add(outcome.serial()));
    return written.size() - before;
  }

  private static Seen seen(
      ConsumerRecord<byte[], byte[]> record, Kind kind, List<Keyphrase> keyphrases) {
    return new Seen(
        Workload.number(record, Workload.SERIAL),
        new String(record.key(), UTF_8),
        kind,
        keyphrases);
  }

  /** Waits for the outcome of an input with this serial number or a later one. */
  void awaitOutcomeFrom(long serial) {
    awaitOutcomeFrom(serial, () -> {});
  }

  void awaitOutcomeFrom(long serial, Runnable meanwhile) {
    await(() -> answered.stream().anyMatch(one -> one >= serial), meanwhile);
  }

  void awaitOutcomeOf(long serial, Runnable meanwhile) {
    await(() -> answered.contains(serial), meanwhile);
  }

  private void await(BooleanSupplier done, Runnable meanwhile) {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      meanwhile.run();
      if (read() == 0 && System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new IllegalStateException(
            "The service has stalled: no new outcome in " + PATIENCE.toSeconds() + " s.");
      }
    }
  }

  /** Reads until every input has an outcome, or none has come for {@code quiet}. */
  void drain(Duration quiet) {
    readToEnd();
    long last = System.nanoTime();
    while (inputs.stream()
            .anyMatch(input -> !answered.contains(Workload.number(input, Workload.SERIAL)))
        && System.nanoTime() - last < quiet.toNanos()) {
      last = read() > 0 ? System.nanoTime() : last;
    }
  }

  private void readToEnd() {
    Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
      read();
    }
  }

  /** Call it when the service has stopped. Each event is held against the library's result. */
  Checker.Findings findings(Texts texts, KeyphraseExtractor library) {
    readToEnd();
    Map<Long, List<Keyphrase>> results = new HashMap<>();
    List<Seen> expected = new ArrayList<>();
    for (ConsumerRecord<byte[], byte[]> input : inputs) {
      long text = Workload.number(input, Workload.TEXT);
      expected.add(
          text < 0
              ? seen(input, input.value() == null ? Kind.TOMBSTONE : Kind.DEAD_LETTER, List.of())
              : seen(
                  input,
                  Kind.EVENT,
                  results.computeIfAbsent(
                      text,
                      i -> library.extract(Document.of(texts.get(i.intValue()))).keyphrases())));
    }
    return Checker.check(expected, written);
  }

  long openTransactions() throws InterruptedException, ExecutionException {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
      return admin.listTransactions().all().get().stream()
          .filter(one -> one.state() == TransactionState.ONGOING)
          .count();
    }
  }

  @Override
  public void close() {
    consumer.close();
  }
}
