package io.promptrank.kafka.admin;

import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.client.TopicRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads a topic's committed records. It joins no group and stores no offsets. For one thread. */
public final class TopicReader implements AutoCloseable {
  private static final Duration WAIT = Duration.ofMillis(200);

  private final Cluster cluster;
  private final String topic;
  private final Consumer<byte[], byte[]> consumer;

  public TopicReader(Cluster cluster, String topic, StartPosition from) throws IOException {
    this.cluster = cluster;
    this.topic = topic;
    try {
      this.consumer = cluster.clients().consumer(Map.of());
    } catch (KafkaException e) {
      throw cannotRead(e);
    }
    try {
      seek(from);
    } catch (IOException | KafkaException e) {
      consumer.close();
      throw e instanceof IOException known ? known : cannotRead(e);
    }
  }

  private void seek(StartPosition from) throws IOException {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList();
    if (partitions.isEmpty()) {
      throw new IOException(
          "There is no topic \"%s\". Check --output-topic, or create it with: promptrank run"
              .formatted(topic));
    }
    consumer.assign(partitions);
    from.seek(consumer, partitions);
  }

  /** The next records, or none after a short wait. */
  public List<TopicRecord> poll() throws IOException {
    try {
      List<TopicRecord> records = new ArrayList<>();
      consumer.poll(WAIT).forEach(polled -> records.add(TopicRecord.of(polled)));
      return records;
    } catch (KafkaException e) {
      throw cannotRead(e);
    }
  }

  private IOException cannotRead(Exception cause) {
    return cluster.failure("read topic \"" + topic + "\"", cause);
  }

  @Override
  public void close() {
    consumer.close();
  }
}
