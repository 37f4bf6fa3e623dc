package io.promptrank.stream;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.topic.Position;
import io.promptrank.topic.Retry;
import io.promptrank.topic.Scan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a record of the retry topic back into its input. Thread-safe. */
final class Retries implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);

  private final String inputTopic;
  private final Outcomes outcomes;
  private Map<String, Object> properties = Map.of();
  private @Nullable Scan scan;

  Retries(String inputTopic, Outcomes outcomes) {
    this.inputTopic = inputTopic;
    this.outcomes = outcomes;
  }

  /** Takes Kafka Streams' properties. It connects only when a retry needs the input topic. */
  synchronized void configure(Map<String, String> given) {
    properties = new HashMap<>(given);
    given.forEach(
        (key, value) -> {
          if (key.startsWith(StreamsConfig.CONSUMER_PREFIX)) {
            properties.put(key.substring(StreamsConfig.CONSUMER_PREFIX.length()), value);
          }
        });
    properties
        .keySet()
        .removeAll(
            Set.of("client.id", "group.instance.id", "group.protocol", "interceptor.classes"));
    properties.put("group.id", given.getOrDefault(StreamsConfig.APPLICATION_ID_CONFIG, ""));
    properties.put("enable.auto.commit", false);
    properties.put("auto.offset.reset", "earliest");
    properties.put("fetch.max.wait.ms", 50);
    properties.putIfAbsent("isolation.level", "read_committed");
  }

  Outcome of(Input polled) {
    Retry retry = Retry.of(polled.headers()).orElse(null);
    if (retry == null) {
      return outcomes.refused(
          polled,
          new InvalidDocumentException(
              "malformed", "on the retry topic, but not from dlq replay."));
    }
    Position source = new Position(inputTopic, polled.position().partition(), retry.offset());
    Input input =
        retry.omitted()
            ? fetch(source)
            : new Input(source, retry.timestamp(), polled.key(), polled.value(), polled.headers());
    if (input == null) {
      LOG.warn(
          "{} cannot be replayed: it has left its topic, and its dead letter lacks the value.",
          source);
      return new Outcome.Skipped();
    }
    return new Outcome.Retried(outcomes.of(input), input.key(), retry.checked());
  }

  private synchronized @Nullable Input fetch(Position source) {
    List<Input> found = new ArrayList<>();
    scan()
        .read(
            source.offset(),
            new Position(inputTopic, source.partition(), source.offset() + 1),
            record -> found.add(Input.of(record)));
    return found.isEmpty() ? null : found.get(0);
  }

  private synchronized Scan scan() {
    if (scan == null) {
      scan =
          new Scan(
              new KafkaConsumer<>(
                  properties, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }
    return scan;
  }

  /**
   * The keys that one task has handled since a replay looked at its partition. A retry must not
   * overwrite their results. Any later record is handled after the retry, and wins by itself.
   */
  final class NewerKeys {
    private final int partition;
    private final Set<UUID> hashes = new HashSet<>();
    private long handled = -1;
    private long from = -1;
    private long read;

    NewerKeys(int partition) {
      this.partition = partition;
    }

    void handled(long offset) {
      handled = offset + 1;
    }

    boolean outdate(Outcome.Retried retried) {
      byte[] key = retried.key();
      if (key == null) {
        return false;
      }
      if (retried.checked() != from) {
        hashes.clear();
        from = retried.checked();
        read = from;
      }
      synchronized (Retries.this) {
        handled =
            handled < 0 ? scan().committed(new TopicPartition(inputTopic, partition)) : handled;
        scan()
            .read(
                read,
                new Position(inputTopic, partition, handled),
                record -> {
                  if (record.key() != null) {
                    hashes.add(UUID.nameUUIDFromBytes(record.key()));
                  }
                });
      }
      read = Math.max(read, handled);
      return hashes.contains(UUID.nameUUIDFromBytes(key));
    }
  }

  @Override
  public synchronized void close() {
    if (scan != null) {
      scan.close();
    }
  }
}
