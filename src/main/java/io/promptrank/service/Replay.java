package io.promptrank.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.topic.Letter;
import io.promptrank.topic.Position;
import io.promptrank.topic.Retry;
import io.promptrank.topic.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends dead letters to their service's retry topic. It never writes to the input topic. */
public final class Replay {
  private static final int RECORDS_A_TRANSACTION = 500;

  // Upper bounds: on the record format and our own headers, and on the two lengths of a header.
  private static final int FRAMING_BYTES = 1024;
  private static final int HEADER_BYTES = 10;

  private final KafkaProducer<byte[], byte[]> producer;
  private final TopicAdmin.Topic retries;
  private final int maxBytes;
  private final Map<Integer, Future<RecordMetadata>> last = new HashMap<>();
  private int uncommitted;

  private Replay(KafkaProducer<byte[], byte[]> producer, TopicAdmin.Topic retries, int maxBytes) {
    this.producer = producer;
    this.retries = retries;
    this.maxBytes = maxBytes;
  }

  /** What {@link #run} would do. */
  public static ReplayPlan plan(Cluster cluster, Topics topics, Predicate<String> wanted)
      throws IOException, InterruptedException {
    retryTopic(cluster, topics);
    try (DeadLetterTopic letters = new DeadLetterTopic(cluster, topics)) {
      return new ReplayPlan(letters, topics.input(), wanted);
    } catch (KafkaException e) {
      throw cluster.failure("read topic \"" + topics.input() + "\"", e);
    }
  }

  /**
   * {@code wanted} chooses letters by their error code. It ends any other replay for the service.
   */
  public static ReplayPlan run(Cluster cluster, Topics topics, Predicate<String> wanted)
      throws IOException, InterruptedException {
    TopicAdmin.Topic retries = retryTopic(cluster, topics);
    int maxBytes = retries.maxBatchBytes();
    Map<String, Object> properties = cluster.propertiesFor("producer");
    properties.put("transactional.id", topics.applicationId() + "-replay");
    properties.put("max.request.size", maxBytes);
    properties.put("buffer.memory", Math.max(32L << 20, 2L * maxBytes));
    properties.put("batch.size", Math.min(16 << 10, maxBytes));
    try (var producer =
            new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
        DeadLetterTopic letters = new DeadLetterTopic(cluster, topics)) {
      // First, so that what an earlier run has sent is settled before it is read.
      producer.initTransactions();
      ReplayPlan plan = new ReplayPlan(letters, topics.input(), wanted);
      Replay replay = new Replay(producer, retries, maxBytes);
      letters.forEach(
          entry -> {
            if (plan.sends(entry.letter())) {
              replay.send(entry, plan.checked(entry.letter()));
            }
          });
      replay.commit();
      replay.awaitVisible(letters.scan());
      return plan;
    } catch (KafkaException e) {
      throw cluster.failure("replay to topic \"" + retries.name() + "\"", e);
    }
  }

  private static TopicAdmin.Topic retryTopic(Cluster cluster, Topics topics)
      throws IOException, InterruptedException {
    try (TopicAdmin admin = new TopicAdmin(cluster, RecordLimit.DEFAULT)) {
      TopicAdmin.Topic input = admin.existing(topics.input(), "--input-topic");
      TopicAdmin.Topic retries = admin.existing(topics.retries(), "--application-id");
      if (retries.partitions() < input.partitions()) {
        throw new IOException(
            "Topic \"%s\" needs as many partitions as \"%s\". Raise it to %d."
                .formatted(retries.name(), input.name(), input.partitions()));
      }
      return retries;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure fails the commit.
  private void send(DeadLetterTopic.Entry entry, long checked) {
    Letter letter = entry.letter();
    ConsumerRecord<byte[], byte[]> record = entry.record();
    List<Header> headers = new ArrayList<>();
    record.headers().forEach(headers::add);
    headers.removeIf(Letter::isBookkeeping);
    long size =
        (long) FRAMING_BYTES
            + Math.max(0, record.serializedKeySize())
            + Math.max(0, record.serializedValueSize());
    for (Header header : headers) {
      size +=
          (long) HEADER_BYTES
              + header.key().getBytes(UTF_8).length
              + (header.value() == null ? 0 : header.value().length);
    }
    boolean omitted = letter.omitted() || size > maxBytes;
    if (omitted) {
      headers.clear();
    }
    headers.addAll(
        new Retry(
                letter.place().toString(),
                letter.source().offset(),
                letter.timestamp(),
                checked,
                omitted)
            .headers());
    if (uncommitted++ == 0) {
      producer.beginTransaction();
    }
    int partition = letter.source().partition();
    last.put(
        partition,
        producer.send(
            new ProducerRecord<>(
                retries.name(),
                partition,
                omitted ? null : record.key(),
                omitted ? null : record.value(),
                headers)));
    if (uncommitted == RECORDS_A_TRANSACTION) {
      commit();
    }
  }

  private void commit() {
    if (uncommitted > 0) {
      producer.commitTransaction();
      uncommitted = 0;
    }
  }

  /** A commit returns before readers can see it, and the next command may be one. */
  private void awaitVisible(Scan scan) throws InterruptedException {
    for (Future<RecordMetadata> sent : last.values()) {
      try {
        RecordMetadata at = sent.get();
        scan.read(
            at.offset(), new Position(at.topic(), at.partition(), at.offset() + 1), record -> {});
      } catch (ExecutionException e) {
        throw new KafkaException(e);
      }
    }
  }
}
