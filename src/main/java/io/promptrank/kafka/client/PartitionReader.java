package io.promptrank.kafka.client;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads stretches of partitions, with a consumer that has no group to join. For one thread. */
public final class PartitionReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration SILENCE = Duration.ofMinutes(1);

  private static final Logger LOG = LoggerFactory.getLogger(PartitionReader.class);

  private final ClientSettings clients;
  private final Map<String, Object> needed =
      new HashMap<>(Map.of("fetch.max.wait.ms", 50, "auto.offset.reset", "earliest"));
  private Consumer<byte[], byte[]> consumer;

  /** {@code group} is for {@link #committed} and {@link #commit} alone. */
  public PartitionReader(ClientSettings clients, @Nullable String group) {
    this.clients = clients;
    needed.compute("group.id", (name, none) -> group);
    this.consumer = clients.consumer(needed);
  }

  /** Where each partition of a topic ends now, in their order. Empty if there is no such topic. */
  public List<Position> ends(String topic) {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList();
    return consumer.endOffsets(partitions).entrySet().stream()
        .map(end -> new Position(topic, end.getKey().partition(), end.getValue()))
        .sorted(Comparator.comparingInt(Position::partition))
        .toList();
  }

  /** The offset that the consumer's group has committed, or zero. */
  public long committed(TopicPartition partition) {
    OffsetAndMetadata committed = consumer.committed(Set.of(partition)).get(partition);
    return committed == null ? 0 : committed.offset();
  }

  /** Moves the group's offset, in the producer's transaction. */
  public void commit(Position next, Producer<?, ?> producer) {
    producer.sendOffsetsToTransaction(
        Map.of(next.topicPartition(), new OffsetAndMetadata(next.offset())),
        consumer.groupMetadata());
  }

  /** Visits what a topic holds now, a partition at a time. */
  public void readAll(String topic, java.util.function.Consumer<TopicRecord> visitor) {
    ends(topic).forEach(end -> read(0, end, visitor));
  }

  /**
   * Visits the records that are still there and can be read, from an offset up to just before
   * {@code end}.
   */
  public void read(long from, Position end, java.util.function.Consumer<TopicRecord> visitor) {
    for (long at = readUntilStuck(from, end, visitor);
        at < end.offset();
        at = readUntilStuck(at + 1, end, visitor)) {
      LOG.warn("Kafka's client cannot read {}.", end.at(at));
    }
  }

  /** Whether the client fails on the first record from this position on. */
  public boolean isStuckAt(Position position) {
    TopicPartition partition = position.topicPartition();
    long end = consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
    Position next = position.at(Math.min(end, position.offset() + 1));
    return readUntilStuck(position.offset(), next, record -> {}) < next.offset();
  }

  /** Gives the offset of a record that cannot be read, or else one at or past the end. */
  private long readUntilStuck(
      long from, Position end, java.util.function.Consumer<TopicRecord> visitor) {
    TopicPartition partition = end.topicPartition();
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    long moved = System.nanoTime();
    long at = from;
    while (at < end.offset()) {
      ConsumerRecords<byte[], byte[]> records;
      try {
        records = consumer.poll(POLL);
      } catch (KafkaException | OutOfMemoryError e) {
        if (!Causes.isUnreadableBatch(e)) {
          throw e;
        }
        return pollSingly() ? readUntilStuck(at, end, visitor) : at;
      }
      for (ConsumerRecord<byte[], byte[]> record : records) {
        if (record.offset() >= from && record.offset() < end.offset()) {
          visitor.accept(TopicRecord.of(record));
        }
      }
      long now = consumer.position(partition);
      if (now != at) {
        at = now;
        moved = System.nanoTime();
      } else if (System.nanoTime() - moved > SILENCE.toNanos()) {
        throw new TimeoutException("Nothing came from " + partition + " for a minute");
      }
    }
    return at;
  }

  /**
   * A failed poll takes its other records with it, and spoils its consumer. Tells whether it may
   * have had any.
   */
  private boolean pollSingly() {
    close();
    boolean changed = needed.put("max.poll.records", 1) == null;
    consumer = clients.consumer(needed);
    return changed;
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
