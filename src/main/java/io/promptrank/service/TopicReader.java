package io.promptrank.service;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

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
    Map<String, Object> properties = cluster.propertiesFor("consumer");
    properties.remove("group.id");
    properties.put("enable.auto.commit", false);
    properties.put("allow.auto.create.topics", false);
    properties.putIfAbsent("isolation.level", "read_committed");
    properties.putIfAbsent("auto.offset.reset", "earliest");
    TopicReader reader = null;
    try {
      var bytes = new ByteArrayDeserializer();
      reader = new TopicReader(cluster, topic, new KafkaConsumer<>(properties, bytes, bytes));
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
    if (from instanceof StartPosition.Earliest) {
      consumer.seekToBeginning(partitions);
      return;
    }
    consumer.endOffsets(partitions).forEach(consumer::seek);
    if (from instanceof StartPosition.At at) {
      Map<TopicPartition, Long> times = new HashMap<>();
      partitions.forEach(p -> times.put(p, Math.max(0, at.time().toEpochMilli())));
      consumer
          .offsetsForTimes(times)
          .forEach(
              (partition, first) -> {
                if (first != null) {
                  consumer.seek(partition, first.offset());
                }
              });
    }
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
