package io.promptrank.stream;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.PollBudget;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.AttemptLog;
import io.promptrank.kafka.deadletter.RetryReader;
import io.promptrank.record.RecordProcessor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.StreamsConfig;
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
  private static final String RETRIES = "retries";
  private static final String EXTRACT = "extract";

  private final StreamSettings settings;
  private final OutcomeListener listener;
  private final Duration longest;
  private final int workers;
  private final RetryReader retries;
  private final WorkAhead workAhead;
  private final AttemptLog attempts;
  private final Verdicts verdicts;

  /**
   * Uses all the cores that the extractor has, whatever the number of partitions. The extractor
   * stays yours to close.
   *
   * @param listener {@code new OutcomeListener() {}} to hear nothing
   */
  public KeyphraseTopology(
      KeyphraseExtractor extractor, StreamSettings settings, OutcomeListener listener) {
    this(
        new RecordProcessor(settings.formats(), extractor::extract),
        extractor.threads(),
        extractor.longestTime(),
        AttemptLog.NONE,
        settings,
        listener);
  }

  /**
   * For the program, whose processor has formats that the API lacks.
   *
   * @hidden Not API, like the type that it takes.
   */
  @SuppressWarnings("InvalidBlockTag") // Javadoc allows it on a constructor.
  public KeyphraseTopology(
      RecordProcessor processor,
      int workers,
      Duration longest,
      AttemptLog attempts,
      StreamSettings settings,
      OutcomeListener listener) {
    this.settings = settings;
    this.listener = listener;
    this.workers = workers;
    this.longest = longest;
    this.retries = new RetryReader(settings.inputTopic());
    this.workAhead = new WorkAhead(new Deliveries(processor, settings, retries)::of, workers);
    this.attempts = attempts;
    this.verdicts = new Verdicts(processor, settings, retries);
  }

  /** Reads and writes bytes, and ignores the default serdes. Run it with {@link #properties}. */
  public Topology topology() {
    TimestampExtractor timestamps = (record, partitionTime) -> TopicRecord.timestampOf(record);
    var in = new ByteArrayDeserializer();
    var out = new ByteArraySerializer();
    Topology topology =
        new Topology()
            .addSource(
                (AutoOffsetReset) null, DOCUMENTS, timestamps, in, in, settings.inputTopic());
    List<String> sources = new ArrayList<>(List.of(DOCUMENTS));
    settings
        .retryTopic()
        .ifPresent(
            topic -> {
              // Whatever auto.offset.reset says: a replay may come before its partition has an
              // offset.
              topology.addSource(AutoOffsetReset.earliest(), RETRIES, timestamps, in, in, topic);
              sources.add(RETRIES);
            });
    return topology
        .addProcessor(
            EXTRACT,
            () ->
                new DeliveryProcessor(
                    partition -> new Quarantine(workAhead, verdicts, attempts, partition),
                    retries,
                    settings.inputTopic(),
                    listener),
            sources.toArray(String[]::new))
        .addSink(DeliveryProcessor.EVENTS, settings.events().topic(), out, out, EXTRACT)
        .addSink(DeliveryProcessor.DEAD_LETTERS, settings.deadLetters().topic(), out, out, EXTRACT);
  }

  /**
   * The properties to run with.
   *
   * @param given {@code application.id}, {@code bootstrap.servers} and any other Kafka Streams
   *     properties, which win over those chosen here
   * @throws IllegalArgumentException with the arithmetic, if a poll could outlast its timeouts
   */
  public Properties properties(Map<String, String> given) {
    int cores = Math.min(workers, Runtime.getRuntime().availableProcessors());
    String guarantee = settings.guarantee().property();
    PollBudget budget = PollBudget.of(longest, cores, guarantee, given);
    ClientSettings clients = new ClientSettings(given);
    retries.configure(clients);
    Properties properties =
        clients.streams(guarantee, budget, settings.sizes(), WorkAheadInterceptor.class);
    properties.put(StreamsConfig.mainConsumerPrefix(WorkAheadInterceptor.WORK_AHEAD), workAhead);
    properties.put(StreamsConfig.mainConsumerPrefix(WorkAheadInterceptor.LISTENER), listener);
    return properties;
  }

  /**
   * Gives up the records in hand, for a stop that cannot wait for them. Call it while the streams
   * close. Their threads fail and commit no more, so the records are read again at the next start.
   */
  public void abandon() {
    workAhead.abandon();
  }

  /** Abandons any work, and waits until the workers have left the extractor. */
  @Override
  public void close() {
    try (retries;
        attempts) {
      workAhead.close();
    }
  }
}
