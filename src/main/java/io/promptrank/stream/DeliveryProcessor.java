package io.promptrank.stream;

import static java.util.Objects.requireNonNull;

import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.RetryReader;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Forwards a record's outcome before it returns, for then the offset counts as consumed. */
final class DeliveryProcessor extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  static final String EVENTS = "events";
  static final String DEAD_LETTERS = "dead-letters";

  private final IntFunction<Quarantine> quarantines;
  private final OutcomeListener listener;
  private final RetryReader retries;
  private final String inputTopic;
  private @Nullable Quarantine quarantine;
  private RetryReader.NewerKeys newerKeys;

  DeliveryProcessor(
      IntFunction<Quarantine> quarantines,
      RetryReader retries,
      String inputTopic,
      OutcomeListener listener) {
    this.retries = retries;
    this.inputTopic = inputTopic;
    this.newerKeys = retries.new NewerKeys(-1);
    this.quarantines = quarantines;
    this.listener = listener;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    int partition = context.taskId().partition();
    quarantine = quarantines.apply(partition);
    newerKeys = retries.new NewerKeys(partition);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    RecordMetadata source = context().recordMetadata().orElseThrow();
    Position position = new Position(source.topic(), source.partition(), source.offset());
    List<Header> headers = List.of(record.headers().toArray());
    if (requireNonNull(quarantine).isWary()) {
      // So that the next death does not undo this record.
      context().commit();
    }
    Delivery outcome =
        quarantine.outcomeOf(
            new TopicRecord(position, record.timestamp(), record.key(), record.value(), headers));
    if (outcome instanceof Delivery.Retried retried) {
      outcome =
          newerKeys.outdate(retried.key(), retried.checked())
              ? new Delivery.Skipped()
              : retried.outcome();
    } else if (source.topic().equals(inputTopic)) {
      newerKeys.handled(source.offset());
    }
    listener.onDelay(
        Duration.ofMillis(Math.max(0, System.currentTimeMillis() - record.timestamp())));
    forward(outcome, source);
  }

  private void forward(Delivery outcome, RecordMetadata source) {
    if (outcome instanceof Delivery.Written written) {
      context()
          .forward(written.record(), outcome instanceof Delivery.Refused ? DEAD_LETTERS : EVENTS);
    }
    if (outcome instanceof Delivery.Several several) {
      several.rows().forEach(row -> forward(row, source));
    } else if (outcome instanceof Delivery.Extracted extracted) {
      listener.onEvent(source, extracted.extraction());
    } else if (outcome instanceof Delivery.Refused refused) {
      listener.onDeadLetter(source, refused.fault());
    } else if (outcome instanceof Delivery.Tombstone) {
      listener.onTombstone(source);
    } else {
      listener.onSkip(source);
    }
  }

  /** Streams closes a processor whenever its task is revoked, lost or reset. */
  @Override
  public void close() {
    if (quarantine != null) {
      quarantine.close();
      quarantine = null;
    }
  }
}
