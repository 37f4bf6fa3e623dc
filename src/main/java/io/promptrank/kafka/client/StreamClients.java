package io.promptrank.kafka.client;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.streams.processor.internals.DefaultKafkaClientSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The clients of Kafka Streams, with a consumer that outlives what it polls and closes promptly.
 */
public final class StreamClients extends DefaultKafkaClientSupplier {
  private static final Logger LOG = LoggerFactory.getLogger(StreamClients.class);

  /** During a rebalance, the request to leave queues behind the one to join. */
  private static final Duration LEAVING = Duration.ofSeconds(2);

  /** Another thread may have held the memory, so the first few prove nothing. */
  private static final int OVERFLOWS = 4;

  private final CompletableFuture<Stuck> stuck = new CompletableFuture<>();
  private final AtomicInteger overflows = new AtomicInteger();
  private volatile boolean abandoned;

  /** A poll failed on the record at one of these positions. All before them have been polled. */
  public record Stuck(List<Position> positions, Throwable cause) {}

  /** A poll's records are lost, so a new thread must read them again. */
  private static final class PollTooLargeException extends RetriableException {
    private static final long serialVersionUID = 1;

    PollTooLargeException() {
      super("A poll did not fit in the heap.");
    }
  }

  /** From then on that consumer gives no records, so that those before can be committed. */
  public CompletableFuture<Stuck> stuck() {
    return stuck;
  }

  /**
   * Fails every later poll. A stream thread that is told to stop goes on polling until any
   * rebalance is over, and that waits for the busiest instance.
   */
  public void abandon() {
    abandoned = true;
  }

  @Override
  public Consumer<byte[], byte[]> getConsumer(Map<String, Object> given) {
    Map<String, Object> properties = new HashMap<>(given);
    if (overflows.get() > 0) {
      properties.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
    }
    return new MainConsumer(properties);
  }

  private final class MainConsumer extends KafkaConsumer<byte[], byte[]> {
    private final boolean single;
    private final boolean isStatic;

    MainConsumer(Map<String, Object> properties) {
      super(properties, new BoundedDeserializer(), new BoundedDeserializer());
      this.single =
          String.valueOf(properties.get(ConsumerConfig.MAX_POLL_RECORDS_CONFIG)).equals("1");
      this.isStatic = properties.containsKey(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
      if (abandoned) {
        throw new CancellationException("The service is stopping.");
      } else if (stuck.isDone()) {
        Uninterruptibles.sleepUninterruptibly(timeout);
        return ConsumerRecords.empty();
      }
      try {
        return super.poll(timeout);
      } catch (KafkaException | OutOfMemoryError e) {
        if (!Causes.isUnreadableBatch(e)) {
          throw e;
        } else if (e instanceof OutOfMemoryError
            && (overflows.incrementAndGet() < OVERFLOWS || !single)) {
          LOG.warn(
              "A poll did not fit in the heap. Until the next start, each poll takes one record, and so one core.");
          throw new PollTooLargeException();
        }
        stuck.complete(
            new Stuck(
                assignment().stream()
                    .map(own -> new Position(own.topic(), own.partition(), position(own)))
                    .toList(),
                e));
        return ConsumerRecords.empty();
      }
    }

    @Override
    public void close() {
      close(CloseOptions.timeout(LEAVING));
    }

    /**
     * Streams would stay in the group after a failure, and its partitions would wait for the
     * session to end.
     */
    @Override
    public void close(CloseOptions asked) {
      super.close(
          CloseOptions.groupMembershipOperation(
                  isStatic
                      ? asked.groupMembershipOperation()
                      : GroupMembershipOperation.LEAVE_GROUP)
              .withTimeout(LEAVING));
    }
  }
}
