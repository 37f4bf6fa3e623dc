package io.promptrank.kafka.deadletter;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.promptrank.kafka.admin.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a service remembers of each partition across its own death. It is the metadata of offsets
 * that a group without members has in the retry topic. A call that fails is given up, since a lost
 * note only delays a verdict. Thread-safe.
 */
public final class AttemptLog implements AutoCloseable {
  /** For a topology that remembers nothing. */
  public static final AttemptLog NONE = new AttemptLog(null, Topics.DEFAULT);

  private static final Logger LOG = LoggerFactory.getLogger(AttemptLog.class);
  private static final JsonMapper JSON =
      JsonMapper.builder().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES).build();
  private static final int TIMEOUT_MS = 2000;

  /** Spares each of many partitions a timeout of its own. */
  private static final Duration REST_AFTER_FAILURE = Duration.ofSeconds(5);

  /**
   * A stored format.
   *
   * @param open whether the partition has an owner that has not let go of it
   * @param inHand the record that is being tried alone, or empty
   * @param deaths a record's name for each death that came while it was in hand, oldest first
   */
  record Note(boolean open, String inHand, List<String> deaths) {
    static final Note CLOSED = new Note(false, "", List.of());

    Note {
      requireNonNull(inHand);
      deaths = List.copyOf(deaths);
    }
  }

  private final @Nullable Admin admin;
  private final Topics topics;
  private volatile boolean refused;
  private volatile long restUntil = System.nanoTime();

  /** It closes {@code admin}. */
  public AttemptLog(@Nullable Admin admin, Topics topics) {
    this.admin = admin;
    this.topics = topics;
  }

  Optional<Note> read(int partition) {
    TopicPartition place = new TopicPartition(topics.retries(), partition);
    var wanted =
        Map.of(
            topics.attempts(), new ListConsumerGroupOffsetsSpec().topicPartitions(List.of(place)));
    return call(own ->
            own.listConsumerGroupOffsets(
                    wanted, new ListConsumerGroupOffsetsOptions().timeoutMs(TIMEOUT_MS))
                .partitionsToOffsetAndMetadata())
        .map(offsets -> offsets.get(place))
        .map(offset -> parse(offset.metadata()));
  }

  private static Note parse(String metadata) {
    try {
      return JSON.readValue(metadata, Note.class);
    } catch (JsonProcessingException e) {
      // A tool has reset the group.
      return Note.CLOSED;
    }
  }

  void write(int partition, Note note) {
    var offset = new OffsetAndMetadata(0, JSON.valueToTree(note).toString());
    var offsets = Map.of(new TopicPartition(topics.retries(), partition), offset);
    var unused =
        call(
            own ->
                own.alterConsumerGroupOffsets(
                        topics.attempts(),
                        offsets,
                        new AlterConsumerGroupOffsetsOptions().timeoutMs(TIMEOUT_MS))
                    .all());
  }

  private <T> Optional<T> call(Function<Admin, KafkaFuture<T>> request) {
    if (admin == null || refused || System.nanoTime() - restUntil < 0) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(request.apply(admin).get());
    } catch (ExecutionException e) {
      restUntil = System.nanoTime() + REST_AFTER_FAILURE.toNanos();
      LOG.debug("A note on attempts was lost.", e);
      if (e.getCause() instanceof AuthorizationException) {
        refused = true;
        LOG.warn(
            "A record that ends the process will do so at every start. Grant READ on group \"{}\", where such deaths are counted.",
            topics.attempts());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }
}
