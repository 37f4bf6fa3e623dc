package examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.WindowStore;
import org.apache.kafka.streams.state.WindowStoreIterator;

/**
 * Finds what is new: each hour's documents for each group of keyphrases, against the day before it.
 * Arguments: brokers, events' topic, trends' topic.
 */
public final class Trending {
  private static final JsonMapper JSON = new JsonMapper();
  private static final Serde<String> TEXT = Serdes.String();
  private static final String STORE = "spellings";
  private static final Duration HOUR = Duration.ofHours(1);
  private static final int BASELINE_HOURS = 24;

  /**
   * A backfill reads one partition ahead of another, so this must cover the history that it runs.
   */
  private static final Duration RETENTION = Duration.ofDays(30);

  private Trending() {}

  public static void main(String[] args) {
    Properties properties = new Properties();
    properties.put("bootstrap.servers", args[0]);
    properties.put("application.id", args[2]);
    // It also makes the consumer pass over aborted events.
    properties.put("processing.guarantee", "exactly_once_v2");
    KafkaStreams streams = new KafkaStreams(topology(args[1], args[2]), properties);
    Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
    streams.start();
  }

  public static Topology topology(String events, String trends) {
    StreamsBuilder builder = new StreamsBuilder();
    builder.addStateStore(
        Stores.windowStoreBuilder(
            Stores.inMemoryWindowStore(STORE, RETENTION, HOUR, false), TEXT, TEXT));
    builder.stream(events, Consumed.with(Serdes.ByteArray(), TEXT))
        .filter((id, event) -> event != null)
        .flatMap(
            (id, event) ->
                spellingsByGroup(event).entrySet().stream()
                    .map(phrase -> KeyValue.pair(phrase.getKey(), phrase.getValue()))
                    .toList())
        .repartition(Repartitioned.with(TEXT, TEXT))
        .process(Bursts::new, STORE)
        .to(trends, Produced.with(TEXT, TEXT));
    return builder.build();
  }

  /** A document counts once for a group, however many of its spellings it has. */
  private static Map<String, String> spellingsByGroup(String event) {
    Map<String, String> spellings = new HashMap<>();
    parse(event)
        .path("keyphrases")
        .forEach(
            phrase ->
                spellings.putIfAbsent(phrase.path("group").asText(), phrase.path("text").asText()));
    // An event from the first release has no groups.
    spellings.remove("");
    return spellings;
  }

  /** Keeps, for each group and hour, how many documents had each spelling. */
  private static final class Bursts extends ContextualProcessor<String, String, String, String> {
    @Override
    public void process(Record<String, String> phrase) {
      WindowStore<String, String> store = context().getStateStore(STORE);
      Instant hour = Instant.ofEpochMilli(phrase.timestamp()).truncatedTo(ChronoUnit.HOURS);
      Map<String, Integer> spellings = counts(store.fetch(phrase.key(), hour.toEpochMilli()));
      spellings.merge(phrase.value(), 1, Integer::sum);
      store.put(phrase.key(), JSON.valueToTree(spellings).toString(), hour.toEpochMilli());

      double before = 0;
      try (WindowStoreIterator<String> hours =
          store.fetch(
              phrase.key(), hour.minus(HOUR.multipliedBy(BASELINE_HOURS)), hour.minusMillis(1))) {
        while (hours.hasNext()) {
          before += total(counts(hours.next().value));
        }
      }
      double baseline = before / BASELINE_HOURS;
      int count = total(spellings);
      // By chance, a count varies by about the root of its mean. The 1 keeps a first mention
      // modest.
      double burst = (count - baseline) / Math.sqrt(baseline + 1);
      String text = Collections.max(spellings.entrySet(), Map.Entry.comparingByValue()).getKey();
      JsonNode trend =
          JSON.createObjectNode()
              .put("text", text)
              .put("count", count)
              .put("baseline", baseline)
              .put("burst", burst);
      context().forward(phrase.withKey(hour + " " + phrase.key()).withValue(trend.toString()));
    }
  }

  private static Map<String, Integer> counts(String stored) {
    Map<String, Integer> counts = new TreeMap<>();
    if (stored != null) {
      parse(stored).forEachEntry((spelling, count) -> counts.put(spelling, count.asInt()));
    }
    return counts;
  }

  private static int total(Map<String, Integer> counts) {
    return counts.values().stream().mapToInt(count -> count).sum();
  }

  private static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
