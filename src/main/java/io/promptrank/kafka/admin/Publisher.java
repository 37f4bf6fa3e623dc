package io.promptrank.kafka.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.record.input.Faults;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Sends documents to the input topic, keyed by id. For one thread. */
public final class Publisher implements Closeable {
  private final Cluster cluster;
  private final String topic;
  private final int maxBatchBytes;
  private final Producer<byte[], byte[]> producer;
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

  /** Creates the topic if it is missing. */
  public Publisher(Cluster cluster, String topic, RecordLimit limit)
      throws IOException, InterruptedException {
    this.cluster = cluster;
    this.topic = topic;
    try (TopicAdmin topics = new TopicAdmin(cluster, limit)) {
      maxBatchBytes = Math.min(cluster.maxRequestBytes(limit), topics.input(topic).maxBatchBytes());
    }
    try {
      producer =
          cluster.clients().producer(ClientSettings.sizes(maxBatchBytes, maxBatchBytes), Map.of());
    } catch (KafkaException e) {
      throw cannotWrite(e);
    }
  }

  /**
   * Queues a document, or a tombstone for a null value. It has been written once {@link #close}
   * returns.
   *
   * @throws InvalidDocumentException if it is too large for the topic; others can still be sent
   * @throws IOException if this or an earlier document could not be written
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of every failure.
  public void send(String id, byte @Nullable [] value) throws IOException {
    Thread sender = Thread.currentThread();
    var refusal = new AtomicReference<@Nullable Exception>();
    try {
      producer.send(
          new ProducerRecord<>(topic, id.getBytes(UTF_8), value),
          (metadata, e) -> {
            // The producer checks the size before it queues a record, on the sender's thread.
            boolean refused =
                e instanceof RecordTooLargeException && Thread.currentThread().equals(sender);
            (refused ? refusal : failure).compareAndSet(null, e);
          });
    } catch (KafkaException e) {
      throw cannotWrite(e);
    }
    if (refusal.get() != null) {
      throw Faults.tooLarge(
          "%d bytes, too large for the limit of %d on topic \"%s\"."
                  .formatted(value == null ? id.length() : value.length, maxBatchBytes, topic)
              + " Raise its max.message.bytes and --max-record-bytes.");
    }
    requireNoFailure();
  }

  /** Waits until the broker has every document. */
  @Override
  public void close() throws IOException {
    producer.close();
    requireNoFailure();
  }

  private void requireNoFailure() throws IOException {
    Exception first = failure.get();
    if (first != null) {
      throw cannotWrite(first);
    }
  }

  private IOException cannotWrite(Exception cause) {
    return cluster.failure("write to topic \"" + topic + "\"", cause);
  }
}
