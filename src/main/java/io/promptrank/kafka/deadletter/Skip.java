package io.promptrank.kafka.deadletter;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.TopicRecord;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.streams.processor.api.Record;

/** Moves a stopped service past a batch that Kafka's client cannot read. */
public final class Skip {
  private Skip() {}

  /**
   * Leaves a dead letter for each offset that it passes, in the same transaction, and gives those.
   *
   * @throws IOException if the service runs or stands elsewhere, or the record can be read
   */
  public static List<Position> run(Cluster cluster, Topics topics, Position at)
      throws IOException, InterruptedException {
    int maxBytes;
    try (TopicAdmin admin = new TopicAdmin(cluster, RecordLimit.DEFAULT)) {
      maxBytes =
          admin
              .existing(topics.deadLetters(), "--output-topic or --dead-letter-topic")
              .maxBatchBytes();
    }
    requireStopped(cluster, topics.applicationId());
    try (PartitionReader reader = new PartitionReader(cluster.clients(), topics.applicationId());
        var producer =
            cluster
                .clients()
                .producer(Map.of(), Map.of("transactional.id", topics.applicationId() + "-skip"))) {
      producer.initTransactions();
      requireNext(reader, topics, at);
      List<Position> passed =
          Stream.iterate(at, reader::isStuckAt, one -> one.at(one.offset() + 1)).toList();
      if (passed.isEmpty()) {
        throw new IOException(
            at + " can be read, so it was not skipped. Give this command the service's JAVA_OPTS.");
      }
      producer.beginTransaction();
      for (Position one : passed) {
        Record<byte[], byte[]> letter =
            new DeadLetterWriter(maxBytes)
                .withoutValue(
                    new TopicRecord(one, System.currentTimeMillis(), null, null, List.of()),
                    new InvalidDocumentException(
                        DeadLetter.POISON,
                        "Kafka's client cannot read its batch, which was skipped."));
        var unused =
            producer.send(
                new ProducerRecord<>(
                    topics.deadLetters(), null, letter.key(), letter.value(), letter.headers()));
      }
      reader.commit(at.at(at.offset() + passed.size()), producer);
      producer.commitTransaction();
      return passed;
    } catch (KafkaException e) {
      throw cluster.failure("skip " + at, e);
    }
  }

  private static void requireStopped(Cluster cluster, String group)
      throws IOException, InterruptedException {
    try (Admin admin = cluster.admin()) {
      if (admin.describeConsumerGroups(List.of(group)).all().get().values().stream()
          .anyMatch(one -> !one.members().isEmpty())) {
        throw new IOException("\"" + group + "\" is running. Stop every instance, and then skip.");
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof GroupIdNotFoundException) {
        throw new IOException(
            "No service \"" + group + "\" has run. Give its --application-id.", e);
      }
      throw cluster.failure("describe group \"" + group + "\"", e);
    }
  }

  /** A record between the committed offset and the batch would be lost. */
  private static void requireNext(PartitionReader reader, Topics topics, Position at)
      throws IOException {
    if (!List.of(topics.input(), topics.retries()).contains(at.topic())
        || at.partition() >= reader.ends(at.topic()).size()) {
      throw new IOException(
          "The service does not read " + at.topicPartition() + ". Give its --input-topic.");
    }
    long committed = reader.committed(at.topicPartition());
    if (committed > at.offset()) {
      throw new IOException("The service is past " + at + " already.");
    }
    AtomicBoolean waiting = new AtomicBoolean();
    reader.read(committed, at, record -> waiting.set(true));
    if (waiting.get() || (committed < at.offset() && reader.isStuckAt(at.at(committed)))) {
      throw new IOException(
          "Records before "
              + at
              + " have no outcome yet. Run the service until it stops, and give the position that it names.");
    }
  }
}
