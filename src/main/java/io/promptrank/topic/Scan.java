package io.promptrank.topic;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads stretches of partitions, with a consumer that has no group to join. For one thread. */
public final class Scan implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** Takes a record. */
  public interface Visitor {
    void visit(ConsumerRecord<byte[], byte[]> record);
  }

  private final Consumer<byte[], byte[]> consumer;

  public Scan(Consumer<byte[], byte[]> consumer) {
    this.consumer = consumer;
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

  /** Visits the records that are still there, from an offset up to just before {@code end}. */
  public void read(long from, Position end, Visitor visitor) {
    TopicPartition partition = end.topicPartition();
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    long moved = System.nanoTime();
    for (long at = from; at < end.offset(); ) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (record.offset() >= from && record.offset() < end.offset()) {
          visitor.visit(record);
        }
      }
      long now = consumer.position(partition);
      if (now != at) {
        at = now;
        moved = System.nanoTime();
      } else if (System.nanoTime() - moved > PATIENCE.toNanos()) {
        throw new TimeoutException("Nothing came from " + partition + " for a minute");
      }
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
