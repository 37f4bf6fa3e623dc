package io.promptrank.service;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads a topic's committed records. It joins no group and stores no offsets. For one thread. */
public final class TopicReader implements AutoCloseable {
  private static final Duration WAIT = Duration.ofMillis(200);

  private final Cluster cluster;
  private final String topic;
  private final Consumer<byte[], byte[]> consumer;

  private TopicReader(Cluster cluster, String topic, Consumer<byte[], byte[]> consumer) {
    this.cluster = cluster;
    this.topic = topic;
    this.consumer = consumer;
  }

  public static TopicReader open(Cluster cluster, String topic, StartPosition from)
      throws IOException {
    TopicReader reader = null;
    try {
      reader = new TopicReader(cluster, topic, cluster.consumer(Map.of()));
      reader.seek(from);
      return reader;
    } catch (IOException | KafkaException e) {
      if (reader != null) {
        reader.close();
      }
      throw e instanceof IOException known ? known : cannotRead(cluster, topic, e);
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
  public List<ConsumerRecord<byte[], byte[]>> poll() throws IOException {
    try {
      List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
      consumer.poll(WAIT).forEach(records::add);
      return records;
    } catch (KafkaException e) {
      throw cannotRead(cluster, topic, e);
    }
  }

  private static IOException cannotRead(Cluster cluster, String topic, Exception cause) {
    return cluster.failure("read topic \"" + topic + "\"", cause);
  }

  @Override
  public void close() {
    consumer.close();
  }
}
