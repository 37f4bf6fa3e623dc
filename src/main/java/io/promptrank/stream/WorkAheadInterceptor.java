package io.promptrank.stream;

import io.promptrank.kafka.client.TopicRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Shows each polled batch to the workers.
 *
 * @hidden Not API: public only because Kafka instantiates it.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows it on a type.
public final class WorkAheadInterceptor implements ConsumerInterceptor<byte[], byte[]> {
  /** The consumer property whose value is the {@link WorkAhead} itself. */
  static final String WORK_AHEAD = "promptrank.work.ahead";

  /** Likewise for the {@link OutcomeListener}. */
  static final String LISTENER = "promptrank.listener";

  private @Nullable WorkAhead workAhead;
  private @Nullable OutcomeListener listener;

  @Override
  public void configure(Map<String, ?> properties) {
    workAhead = (WorkAhead) properties.get(WORK_AHEAD);
    listener = (OutcomeListener) properties.get(LISTENER);
  }

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
    if (listener != null && !records.isEmpty()) {
      listener.onPoll(records.count());
    }
    if (workAhead != null) {
      List<TopicRecord> inputs = new ArrayList<>();
      records.forEach(record -> inputs.add(TopicRecord.of(record)));
      // The largest first, so that the workers finish the poll together.
      inputs.sort(Comparator.comparingInt(TopicRecord::size).reversed());
      inputs.forEach(workAhead::offer);
    }
    return records;
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void close() {}
}
