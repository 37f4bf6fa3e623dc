package io.promptrank.kafka.deadletter;

import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.TopicRecord;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;

/** A service's dead letters, and which of them have been replayed. For one thread. */
public final class DeadLetterTopic implements AutoCloseable {
  /** A dead letter, with its record. */
  public record Entry(DeadLetter letter, TopicRecord record, boolean replayed) {}

  private final Cluster cluster;
  private final Topics topics;
  private final PartitionReader scan;

  public DeadLetterTopic(Cluster cluster, Topics topics) throws IOException {
    this.cluster = cluster;
    this.topics = topics;
    try {
      this.scan = new PartitionReader(cluster.clients(), null);
    } catch (KafkaException e) {
      throw cluster.failure("read the dead letters", e);
    }
  }

  /**
   * Visits the letters that are there now, a partition at a time.
   *
   * @return how many other records the topic has
   */
  public long forEach(Consumer<Entry> visitor) throws IOException {
    try {
      if (scan.ends(topics.deadLetters()).isEmpty()) {
        throw new IOException(
            "There is no topic \"%s\". Give the service's --output-topic or --dead-letter-topic."
                .formatted(topics.deadLetters()));
      }
      Set<String> replayed = replayed();
      LongAdder others = new LongAdder();
      scan.readAll(
          topics.deadLetters(),
          record ->
              DeadLetter.of(record)
                  .map(
                      letter ->
                          new Entry(letter, record, replayed.contains(letter.place().toString())))
                  .ifPresentOrElse(visitor, others::increment));
      return others.sum();
    } catch (KafkaException e) {
      throw cluster.failure("read the dead letters", e);
    }
  }

  /** The retry topic is itself the record of what was sent. */
  private Set<String> replayed() {
    Set<String> places = new HashSet<>();
    scan.readAll(
        topics.retries(), record -> Retry.of(record).map(Retry::letter).ifPresent(places::add));
    return places;
  }

  PartitionReader scan() {
    return scan;
  }

  @Override
  public void close() {
    scan.close();
  }
}
