package examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.TimeWindows;

/**
 * Counts the documents of each keyphrase by the hour. Arguments: brokers, events' topic, counts'
 * topic.
 */
public final class Trending {
  private static final JsonMapper JSON = new JsonMapper();

  /**
   * A backfill reads one partition ahead of another, so this must cover the history that it runs.
   */
  private static final Duration GRACE = Duration.ofDays(30);

  private Trending() {}

  public static void main(String[] args) {
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream(args[1], Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
        .filter((id, event) -> event != null)
        .flatMapValues(Trending::keys)
        .groupBy((id, phrase) -> phrase, Grouped.with(Serdes.String(), Serdes.String()))
        .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofHours(1), GRACE))
        .count(Materialized.as(Materialized.StoreType.IN_MEMORY))
        .toStream()
        .map(
            (hour, count) ->
                KeyValue.pair(hour.window().startTime() + " " + hour.key(), count.toString()))
        .to(args[2], Produced.with(Serdes.String(), Serdes.String()));

    Properties properties = new Properties();
    properties.put("bootstrap.servers", args[0]);
    properties.put("application.id", args[2]);
    // It also makes the consumer pass over aborted events.
    properties.put("processing.guarantee", "exactly_once_v2");
    KafkaStreams streams = new KafkaStreams(builder.build(), properties);
    Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
    streams.start();
  }

  private static List<String> keys(byte[] event) {
    try {
      JsonNode keyphrases = JSON.readTree(event).path("keyphrases");
      return keyphrases
          .valueStream()
          .map(phrase -> phrase.path("key").asText())
          .distinct()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
