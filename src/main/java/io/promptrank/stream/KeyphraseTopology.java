package io.promptrank.stream;

import io.promptrank.KeyphraseExtractor;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.TimestampExtractor;

/**
 * A topology and the properties that it must run with, for one {@code KafkaStreams}. It creates no
 * topics. Close the streams first, then this, then the extractor:
 *
 * <pre>{@code
 * try (var keyphrases = new KeyphraseTopology(extractor, settings, listener);
 *     var streams = new KafkaStreams(keyphrases.topology(), keyphrases.properties(given))) {
 *   streams.start();
 *   ...
 * }
 * }</pre>
 */
public final class KeyphraseTopology implements AutoCloseable {
  private static final String DOCUMENTS = "documents";
  private static final String EXTRACT = "extract";

  private final StreamSettings settings;
  private final OutcomeListener listener;
  private final int workers;
  private final WorkAhead workAhead;

  /** Uses as many worker threads as the extractor has, whatever the number of partitions. */
  public KeyphraseTopology(
      KeyphraseExtractor extractor, StreamSettings settings, OutcomeListener listener) {
    this.settings = settings;
    this.listener = listener;
    this.workers = extractor.threads();
    // Room for two polls, so that an operator's larger poll or second stream thread is served too.
    int capacity = 2 * SlowRecordProperties.RECORDS_PER_WORKER * workers;
    this.workAhead = new WorkAhead(new Outcomes(extractor, settings)::of, workers, capacity);
  }

  public Topology topology() {
    TimestampExtractor timestamps = (record, partitionTime) -> Timestamps.orNow(record.timestamp());
    var in = new ByteArrayDeserializer();
    var out = new ByteArraySerializer();
    return new Topology()
        .addSource((AutoOffsetReset) null, DOCUMENTS, timestamps, in, in, settings.inputTopic())
        .addProcessor(EXTRACT, () -> new KeyphraseProcessor(workAhead, listener), DOCUMENTS)
        .addSink(KeyphraseProcessor.EVENTS, settings.events().topic(), out, out, EXTRACT)
        .addSink(
            KeyphraseProcessor.DEAD_LETTERS, settings.deadLetters().topic(), out, out, EXTRACT);
  }

  /**
   * The properties to run with.
   *
   * @param given {@code application.id}, {@code bootstrap.servers} and any other Kafka Streams
   *     properties, which win over those chosen here
   */
  public Properties properties(Map<String, String> given) {
    return SlowRecordProperties.of(settings, workers, workAhead, given);
  }

  /** Waits for the documents that the workers have in hand. */
  @Override
  public void close() {
    workAhead.close();
  }
}
