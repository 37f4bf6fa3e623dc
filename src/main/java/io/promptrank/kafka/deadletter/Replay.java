package io.promptrank.kafka.deadletter;

import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.TopicRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;

/** Sends dead letters to their service's retry topic. It never writes to the input topic. */
public final class Replay {
  private static final int RECORDS_A_TRANSACTION = 500;

  // An upper bound on the headers of a retry.
  private static final int RETRY_HEADER_BYTES = 896;

  private final Producer<byte[], byte[]> producer;
  private final TopicAdmin.Topic retries;
  private final int maxBytes;
  private final Map<Integer, Future<RecordMetadata>> last = new HashMap<>();
  private int uncommitted;

  private Replay(Producer<byte[], byte[]> producer, TopicAdmin.Topic retries, int maxBytes) {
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
    Map<String, Object> needed = ClientSettings.sizes(maxBytes, maxBytes);
    needed.put("transactional.id", topics.applicationId() + "-replay");
    try (var producer = cluster.clients().producer(Map.of(), needed);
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
    DeadLetter letter = entry.letter();
    TopicRecord record = entry.record();
    List<Header> headers = new ArrayList<>(record.headers());
    headers.removeIf(DeadLetter::isBookkeeping);
    long size = RecordLimit.sizeOf(record.key(), record.value(), headers) + RETRY_HEADER_BYTES;
    boolean omitted = letter.omitted() || size > maxBytes;
    if (omitted) {
      headers.clear();
    }
    String place = letter.place().toString();
    headers.addAll(
        new Retry(place, letter.source().offset(), letter.timestamp(), checked, omitted).headers());
    if (uncommitted++ == 0) {
      producer.beginTransaction();
    }
    int partition = letter.source().partition();
    byte[] key = omitted ? null : record.key();
    byte[] value = omitted ? null : record.value();
    last.put(
        partition,
        producer.send(new ProducerRecord<>(retries.name(), partition, key, value, headers)));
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
  private void awaitVisible(PartitionReader scan) throws InterruptedException {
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
