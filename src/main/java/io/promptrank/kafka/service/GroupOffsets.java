package io.promptrank.kafka.service;

import static java.util.Objects.requireNonNull;

import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.client.Causes;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.client.TopicRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** An application's committed offsets in some topics. It joins no group. For one thread. */
final class GroupOffsets implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);

  /**
   * @param lag how many offsets lie between the committed ones and the ends
   * @param advanced how far the committed ones have moved since the last call
   */
  record Backlog(long lag, long advanced) {}

  private final Supplier<Consumer<byte[], byte[]>> consumers;
  private Consumer<byte[], byte[]> consumer;
  private final boolean startsAtEnd;
  private Map<TopicPartition, Long> seen = Map.of();
  private final List<TopicPartition> partitions;

  /** For each partition with work left, where it ended when {@link #markEnd} was called. */
  private final Map<TopicPartition, Long> ends = new HashMap<>();

  /** For some partitions, the offset of a record that was seen to be waiting. */
  private final Map<TopicPartition, Long> waiting = new HashMap<>();

  /** For some, how far there was seen to be none. */
  private final Map<TopicPartition, Long> passed = new HashMap<>();

  GroupOffsets(Cluster cluster, String applicationId, List<TopicAdmin.Topic> topics) {
    // It only looks whether a next record is there, so it fetches little.
    Map<String, Object> needed =
        new HashMap<>(Map.of("group.id", applicationId, "max.poll.records", 1));
    needed.put("fetch.max.wait.ms", 100);
    needed.put("max.partition.fetch.bytes", 64 << 10);
    this.consumers = () -> cluster.clients().consumer(needed);
    this.consumer = consumers.get();
    this.startsAtEnd = "latest".equals(cluster.clients().of("consumer").get("auto.offset.reset"));
    this.partitions =
        topics.stream()
            .flatMap(
                topic ->
                    IntStream.range(0, topic.partitions())
                        .mapToObj(p -> new TopicPartition(topic.name(), p)))
            .toList();
  }

  /** Commits a start for an application that has no offsets, and tells whether it had none. */
  boolean place(StartPosition from) {
    if (consumer.committed(Set.copyOf(partitions)).values().stream().anyMatch(Objects::nonNull)) {
      return false;
    }
    consumer.assign(partitions);
    from.seek(consumer, partitions);
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    partitions.forEach(p -> offsets.put(p, new OffsetAndMetadata(consumer.position(p))));
    try {
      consumer.commitSync(offsets);
      return true;
    } catch (CommitFailedException e) {
      // Another instance is running already.
      return false;
    }
  }

  void markEnd() {
    ends.putAll(consumer.endOffsets(partitions));
  }

  /** Whether every record before the mark has a committed outcome. Ask again if not. */
  boolean caughtUp() {
    try {
      Map<TopicPartition, OffsetAndMetadata> committed =
          consumer.committed(Set.copyOf(ends.keySet()), TIMEOUT);
      for (TopicPartition partition : List.copyOf(ends.keySet())) {
        if (!isDone(partition, committed.get(partition), requireNonNull(ends.get(partition)))) {
          return false;
        }
        ends.remove(partition);
      }
      return true;
    } catch (TimeoutException e) {
      return false;
    }
  }

  /** The lag is unknown while a partition has no leader, and the progress is not. */
  Backlog backlog(Set<TopicPartition> own) {
    Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(own, TIMEOUT);
    Map<TopicPartition, Long> before = seen;
    seen = new HashMap<>();
    Set<TopicPartition> moved = new HashSet<>();
    long advanced = 0;
    for (TopicPartition partition : own) {
      OffsetAndMetadata offset = committed.get(partition);
      long at = offset == null ? -1 : offset.offset();
      long from = before.getOrDefault(partition, at);
      seen.put(partition, at);
      if (at > from) {
        moved.add(partition);
        // Where a first commit began is not known.
        advanced += from < 0 ? 1 : at - from;
      }
    }
    try {
      return new Backlog(lag(own, committed, moved), advanced);
    } catch (TimeoutException e) {
      return new Backlog(Health.Look.UNKNOWN, advanced);
    }
  }

  /** A partition that stands still with nothing but markers and aborted records left has none. */
  private long lag(
      Set<TopicPartition> own,
      Map<TopicPartition, OffsetAndMetadata> committed,
      Set<TopicPartition> moved) {
    Map<TopicPartition, Long> starts = consumer.beginningOffsets(own, TIMEOUT);
    long lag = 0;
    for (var end : consumer.endOffsets(own, TIMEOUT).entrySet()) {
      TopicPartition partition = end.getKey();
      OffsetAndMetadata offset = committed.get(partition);
      long next = offset != null ? offset.offset() : startsAtEnd ? end.getValue() : 0;
      long left = end.getValue() - Math.max(next, starts.getOrDefault(partition, 0L));
      if (left > 0 && (moved.contains(partition) || !isDone(partition, offset, end.getValue()))) {
        lag += left;
      }
    }
    return lag;
  }

  /**
   * Offsets alone do not tell: a partition may end in transaction markers or aborted records, for
   * which nothing is ever committed. So it is done when no record can be read before its end.
   */
  private boolean isDone(
      TopicPartition partition, @Nullable OffsetAndMetadata committed, long end) {
    long next =
        Math.max(committed == null ? 0 : committed.offset(), passed.getOrDefault(partition, 0L));
    if (next >= end || next <= waiting.getOrDefault(partition, -1L)) {
      return next >= end;
    }
    consumer.assign(List.of(partition));
    consumer.seek(partition, next);
    Iterator<ConsumerRecord<byte[], byte[]>> records;
    try {
      records = consumer.poll(TIMEOUT).iterator();
    } catch (KafkaException | OutOfMemoryError e) {
      if (!Causes.isUnreadableBatch(e)) {
        throw e;
      }
      waiting.put(partition, next);
      renewConsumer();
      return false;
    }
    if (records.hasNext()) {
      TopicRecord first = TopicRecord.of(records.next());
      if (first.isOversize()) {
        renewConsumer();
      }
      long offset = first.position().offset();
      waiting.put(partition, offset);
      return offset >= end;
    }
    long position = consumer.position(partition, TIMEOUT);
    passed.put(partition, position);
    return position >= end;
  }

  /** It holds on to the last record that it decompressed, and the service needs that room. */
  private void renewConsumer() {
    close();
    consumer = consumers.get();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
