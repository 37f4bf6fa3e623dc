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
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads stretches of partitions, with a consumer that has no group to join. For one thread. */
public final class PartitionReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration SILENCE = Duration.ofMinutes(1);

  private final Consumer<byte[], byte[]> consumer;

  /** {@code group} is for {@link #committed} alone. */
  public PartitionReader(ClientSettings clients, @Nullable String group) {
    Map<String, Object> needed = new HashMap<>(Map.of("fetch.max.wait.ms", 50));
    needed.compute("group.id", (name, none) -> group);
    this.consumer = clients.with("consumer.auto.offset.reset", "earliest").consumer(needed);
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

  /** Visits what a topic holds now, a partition at a time. */
  public void readAll(String topic, java.util.function.Consumer<TopicRecord> visitor) {
    ends(topic).forEach(end -> read(0, end, visitor));
  }

  /** Visits the records that are still there, from an offset up to just before {@code end}. */
  public void read(long from, Position end, java.util.function.Consumer<TopicRecord> visitor) {
    TopicPartition partition = end.topicPartition();
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    long moved = System.nanoTime();
    for (long at = from; at < end.offset(); ) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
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
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
