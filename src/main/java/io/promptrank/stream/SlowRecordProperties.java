package io.promptrank.stream;

import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.StreamsConfig;

/** The Kafka Streams properties for records that take seconds. Kafka's defaults stall on those. */
final class SlowRecordProperties {
  /**
   * The next poll waits for the slowest record of this one. A second record for each worker fills
   * most of that wait, and at 10 s for the worst record a poll still takes only 20 s.
   */
  static final int RECORDS_PER_WORKER = 2;

  /** Over twice the longest poll. No more, since after a crash readers wait this long. */
  private static final int TRANSACTION_TIMEOUT_MS = 60_000;

  private static final String INTERCEPTORS = "interceptor.classes";
  private static final String MAIN_CONSUMER = StreamsConfig.MAIN_CONSUMER_PREFIX;

  private SlowRecordProperties() {}

  /** Our properties, except where {@code given} has its own. */
  static Properties of(
      StreamSettings settings, int workers, WorkAhead workAhead, Map<String, String> given) {
    Properties properties = new Properties();
    properties.put(
        StreamsConfig.PROCESSING_GUARANTEE_CONFIG,
        switch (settings.guarantee()) {
          case EXACTLY_ONCE -> StreamsConfig.EXACTLY_ONCE_V2;
          case AT_LEAST_ONCE -> StreamsConfig.AT_LEAST_ONCE;
        });
    properties.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 100);

    // Without a prefix, so that a given property wins with or without one.
    properties.put("max.poll.records", RECORDS_PER_WORKER * workers);
    properties.put("isolation.level", "read_committed");
    int largest = Math.max(settings.events().maxBytes(), settings.deadLetters().maxBytes());
    int smallest = Math.min(settings.events().maxBytes(), settings.deadLetters().maxBytes());
    properties.put("max.request.size", largest);
    properties.put("buffer.memory", Math.max(32L << 20, 2L * largest));
    // A topic's limit applies to a whole batch.
    properties.put("batch.size", Math.min(16 << 10, smallest));
    properties.put("linger.ms", 5);

    // Streams reads this one only with its prefix.
    properties.put(
        StreamsConfig.producerPrefix("transaction.timeout.ms"),
        given.getOrDefault("transaction.timeout.ms", String.valueOf(TRANSACTION_TIMEOUT_MS)));

    properties.putAll(given);
    properties.put(MAIN_CONSUMER + INTERCEPTORS, interceptors(given));
    properties.put(MAIN_CONSUMER + WorkAheadInterceptor.WORK_AHEAD, workAhead);
    return properties;
  }

  // Ours comes last, to see the records as the processor will.
  private static String interceptors(Map<String, String> given) {
    String theirs = given.getOrDefault(INTERCEPTORS, "");
    theirs = given.getOrDefault(StreamsConfig.consumerPrefix(INTERCEPTORS), theirs);
    theirs = given.getOrDefault(MAIN_CONSUMER + INTERCEPTORS, theirs);
    return (theirs.isBlank() ? "" : theirs + ",") + WorkAheadInterceptor.class.getName();
  }
}
