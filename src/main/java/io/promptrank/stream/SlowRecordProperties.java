package io.promptrank.stream;

import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.StreamsConfig;

/** The Kafka Streams properties for records that take seconds. Kafka's defaults stall on those. */
final class SlowRecordProperties {
  private static final String INTERCEPTORS = "interceptor.classes";
  private static final String MAIN_CONSUMER = StreamsConfig.MAIN_CONSUMER_PREFIX;

  private SlowRecordProperties() {}

  /** Our properties, except where {@code given} has its own. */
  static Properties of(
      StreamSettings settings, PollBudget budget, WorkAhead workAhead, Map<String, String> given) {
    Properties properties = new Properties();
    properties.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, settings.guarantee().property());
    properties.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, PollBudget.COMMIT_MS);
    // By default a task gives up after five minutes without a broker.
    properties.put(StreamsConfig.TASK_TIMEOUT_MS_CONFIG, Duration.ofDays(3650).toMillis());
    // Without a prefix, so that a given property wins with or without one.
    properties.put("max.poll.records", budget.records());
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
        String.valueOf(budget.transactionMs()));

    properties.putAll(given);
    // A task that waited for its retry topic would pile up polls, and then work through them all.
    properties.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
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
