package io.promptrank.kafka.client;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;

/**
 * The one place that sets up Kafka's clients: the operator's properties, over our defaults and
 * under what a job cannot do without.
 *
 * @param given for every client, or for one kind with the prefix that Kafka Streams gives it:
 *     {@code admin.}, {@code consumer.} or {@code producer.}
 */
public record ClientSettings(Map<String, String> given) {
  private static final String INTERCEPTORS = "interceptor.classes";
  private static final int METADATA_AGE_MS = 10_000;

  public ClientSettings {
    given = Map.copyOf(given);
  }

  public ClientSettings with(String name, String value) {
    Map<String, String> more = new HashMap<>(given);
    more.put(name, value);
    return new ClientSettings(more);
  }

  /** For a client beside those of Kafka Streams, which must not pass for one of them. */
  public ClientSettings aside() {
    Map<String, String> rest = new HashMap<>(given);
    rest.keySet()
        .removeIf(name -> name.matches("(consumer\\.)?(client\\.id|interceptor\\.classes)"));
    return new ClientSettings(rest);
  }

  /** The given properties for one kind of client, in a map of the caller's own. */
  public Map<String, Object> of(String client) {
    String prefix = client + ".";
    Map<String, Object> resolved = new HashMap<>(given);
    given.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            resolved.put(name.substring(prefix.length()), value);
          }
        });
    return resolved;
  }

  public Admin admin() {
    return Admin.create(of("admin"));
  }

  /** It reads committed records, joins no group, and commits nothing by itself. */
  public Consumer<byte[], byte[]> consumer(Map<String, Object> needed) {
    Map<String, Object> all = of("consumer");
    all.keySet().removeAll(Set.of("group.id", "group.instance.id", "group.protocol"));
    all.put("enable.auto.commit", false);
    all.put("allow.auto.create.topics", false);
    all.putIfAbsent("auto.offset.reset", "earliest");
    all.putIfAbsent("isolation.level", "read_committed");
    all.putAll(needed);
    return new KafkaConsumer<>(all, new BoundedDeserializer(), new BoundedDeserializer());
  }

  public Producer<byte[], byte[]> producer(
      Map<String, Object> defaults, Map<String, Object> needed) {
    Map<String, Object> all = new HashMap<>(defaults);
    all.putAll(of("producer"));
    all.putAll(needed);
    return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** A producer's sizes, for topics whose limits go from {@code smallest} to {@code largest}. */
  public static Map<String, Object> sizes(int smallest, int largest) {
    Map<String, Object> sizes = new HashMap<>();
    sizes.put("max.request.size", largest);
    sizes.put("buffer.memory", Math.max(32L << 20, 2L * largest));
    // A topic's limit applies to a whole batch.
    sizes.put("batch.size", Math.min(16 << 10, smallest));
    return sizes;
  }

  /** For Kafka Streams on records that take seconds. Kafka's defaults stall on those. */
  public Properties streams(
      String guarantee, PollBudget budget, Map<String, Object> sizes, Class<?> interceptor) {
    Properties properties = new Properties();
    properties.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, guarantee);
    properties.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, PollBudget.COMMIT_MS);
    // By default a task gives up after five minutes without a broker.
    properties.put(StreamsConfig.TASK_TIMEOUT_MS_CONFIG, Duration.ofDays(3650).toMillis());
    // Without a prefix, so that a given property wins with or without one.
    properties.put("max.poll.records", budget.records());
    properties.put("isolation.level", "read_committed");
    properties.put("linger.ms", 5);
    // Added partitions show when the metadata is next fetched, which by default takes five minutes.
    properties.put("metadata.max.age.ms", METADATA_AGE_MS);
    properties.putAll(sizes);
    // Streams reads this one only with its prefix.
    properties.put("producer.transaction.timeout.ms", String.valueOf(budget.transactionMs()));
    properties.putAll(given);
    // A task that waited for its retry topic would pile up polls, and then work through them all.
    properties.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    // Ours comes last, to see the records as the processor will.
    String main = StreamsConfig.mainConsumerPrefix(INTERCEPTORS);
    String theirs =
        given.getOrDefault(main, of("consumer").getOrDefault(INTERCEPTORS, "").toString());
    properties.put(main, (theirs.isBlank() ? "" : theirs + ",") + interceptor.getName());
    return properties;
  }
}
