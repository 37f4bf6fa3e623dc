package io.promptrank.service;

import io.promptrank.topic.Letter;
import io.promptrank.topic.Position;
import io.promptrank.topic.Retry;
import io.promptrank.topic.Scan;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;

/** A service's dead letters, and which of them have been replayed. For one thread. */
public final class DeadLetterTopic implements AutoCloseable {
  /** A dead letter, with its record. */
  public record Entry(Letter letter, ConsumerRecord<byte[], byte[]> record, boolean replayed) {}

  private final Cluster cluster;
  private final Topics topics;
  private final Scan scan;

  public DeadLetterTopic(Cluster cluster, Topics topics) throws IOException {
    this.cluster = cluster;
    this.topics = topics;
    try {
      this.scan = new Scan(cluster.consumer(Map.of("fetch.max.wait.ms", 50)));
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
      List<Position> ends = scan.ends(topics.deadLetters());
      if (ends.isEmpty()) {
        throw new IOException(
            "There is no topic \"%s\". Give the service's --output-topic or --dead-letter-topic."
                .formatted(topics.deadLetters()));
      }
      Set<String> replayed = replayed();
      LongAdder others = new LongAdder();
      for (Position end : ends) {
        scan.read(
            0,
            end,
            record ->
                Letter.of(record)
                    .ifPresentOrElse(
                        letter ->
                            visitor.accept(
                                new Entry(
                                    letter, record, replayed.contains(letter.place().toString()))),
                        others::increment));
      }
      return others.sum();
    } catch (KafkaException e) {
      throw cluster.failure("read the dead letters", e);
    }
  }

  /** The retry topic is itself the record of what was sent. */
  private Set<String> replayed() {
    Set<String> places = new HashSet<>();
    for (Position end : scan.ends(topics.retries())) {
      scan.read(
          0,
          end,
          record -> Retry.of(record.headers()).ifPresent(retry -> places.add(retry.letter())));
    }
    return places;
  }

  Scan scan() {
    return scan;
  }

  @Override
  public void close() {
    scan.close();
  }
}
