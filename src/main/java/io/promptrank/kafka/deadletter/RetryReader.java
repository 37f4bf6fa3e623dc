package io.promptrank.kafka.deadletter;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.record.input.Faults;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a record of the retry topic back into its input. Thread-safe. */
public final class RetryReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RetryReader.class);

  /** A replayed input. Up to the offset {@code checked}, no newer record had its key. */
  public record Replayed(TopicRecord input, long checked) {}

  private final String inputTopic;
  private ClientSettings clients = new ClientSettings(Map.of());
  private @Nullable PartitionReader scan;

  public RetryReader(String inputTopic) {
    this.inputTopic = inputTopic;
  }

  /** Takes the settings of Kafka Streams. It connects only when a retry needs the input topic. */
  public synchronized void configure(ClientSettings streams) {
    clients = streams.aside();
  }

  /**
   * Empty if the input is gone for good.
   *
   * @throws InvalidDocumentException if the record is no retry
   */
  public Optional<Replayed> inputOf(TopicRecord polled) {
    Retry retry =
        Retry.of(polled)
            .orElseThrow(() -> Faults.malformed("on the retry topic, but not from dlq replay."));
    Position source = new Position(inputTopic, polled.position().partition(), retry.offset());
    TopicRecord input =
        retry.omitted()
            ? fetch(source)
            : new TopicRecord(
                source, retry.timestamp(), polled.key(), polled.value(), polled.headers());
    if (input == null) {
      LOG.warn(
          "{} cannot be replayed: it has left its topic, and its dead letter lacks the value.",
          source);
    }
    return Optional.ofNullable(input).map(found -> new Replayed(found, retry.checked()));
  }

  private synchronized @Nullable TopicRecord fetch(Position source) {
    List<TopicRecord> found = new ArrayList<>();
    Position after = new Position(inputTopic, source.partition(), source.offset() + 1);
    scan().read(source.offset(), after, found::add);
    return found.isEmpty() ? null : found.get(0);
  }

  private synchronized PartitionReader scan() {
    if (scan == null) {
      scan = new PartitionReader(clients, clients.given().get(StreamsConfig.APPLICATION_ID_CONFIG));
    }
    return scan;
  }

  /**
   * The keys that one task has handled since a replay looked at its partition. A retry must not
   * overwrite their results. Any later record is handled after the retry, and wins by itself.
   */
  public final class NewerKeys {
    private final int partition;
    private final Set<UUID> hashes = new HashSet<>();
    private long handled = -1;
    private long from = -1;
    private long read;

    public NewerKeys(int partition) {
      this.partition = partition;
    }

    public void handled(long offset) {
      handled = offset + 1;
    }

    /** Whether one of them came after the offset {@code checked} with this key. */
    public boolean outdate(byte @Nullable [] key, long checked) {
      if (key == null) {
        return false;
      }
      if (checked != from) {
        hashes.clear();
        from = checked;
        read = from;
      }
      synchronized (RetryReader.this) {
        handled =
            handled < 0 ? scan().committed(new TopicPartition(inputTopic, partition)) : handled;
        scan().read(read, new Position(inputTopic, partition, handled), this::remember);
      }
      read = Math.max(read, handled);
      return hashes.contains(UUID.nameUUIDFromBytes(key));
    }

    private void remember(TopicRecord record) {
      if (record.key() != null) {
        hashes.add(UUID.nameUUIDFromBytes(record.key()));
      }
    }
  }

  @Override
  public synchronized void close() {
    if (scan != null) {
      scan.close();
    }
  }
}
