package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import examples.Trending;
import io.promptrank.KeyphraseExtractor;
import io.promptrank.TestBroker;
import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Keyphrase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A user's own topologies, on a real broker. Each test has topics of its own. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KeyphraseProcessorsIT {
  private static final String PUMPS = "A heat pump moves warmth indoors with a small compressor.";
  private static final String DLQ = "errors.dead.letter.queue.topic.name";
  private static final Serde<String> TEXT = Serdes.String();

  @TempDir static Path state;
  @AutoClose private static TestBroker broker;
  @AutoClose private static KeyphraseExtractor extractor;

  private final StreamsBuilder builder = new StreamsBuilder();

  @AutoClose
  private final Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()));

  @AutoClose
  private final KafkaProducer<String, String> producer =
      new KafkaProducer<>(
          Map.of("bootstrap.servers", broker.address()), TEXT.serializer(), TEXT.serializer());

  @BeforeAll
  static void start() throws Exception {
    broker = TestBroker.start();
    extractor = KeyphraseExtractor.builder().model(TestModels.SMALL).build();
  }

  @Test
  void eachRecordHasOneOutcomeAndAFaultyOneHoldsNothingUp() throws Exception {
    source("mixed")
        .processValues(KeyphraseProcessors.extracting(extractor, KeyphraseProcessorsIT::document))
        .to("mixed-out", Produced.with(TEXT, new ExtractionSerde()));
    long time = System.currentTimeMillis() - 5000;
    var traced = new ProducerRecord<>("mixed", 0, time, "a", PUMPS);
    traced.headers().add("traceparent", new byte[] {'t'});
    producer.send(traced).get();
    String nested = "<div>".repeat(300) + "Tea";
    send("mixed", "nested", nested);
    send("mixed", "nearly 1 MiB", "?".repeat((1 << 20) - 200));
    send("mixed", "a", null);

    try (KafkaStreams streams = streams("mixed", extractor, Map.of(DLQ, "mixed-dlq"))) {
      streams.start();
      var out = read("mixed-out", new ExtractionSerde(), 2);
      var dead = read("mixed-dlq", TEXT, 2);

      assertThat(out)
          .extracting(ConsumerRecord::key, ConsumerRecord::value)
          .containsExactly(tuple("a", extractor.extract(Document.of(PUMPS))), tuple("a", null));
      assertThat(out.get(0).timestamp()).isEqualTo(time);
      assertThat(out.get(0).headers()).extracting(Header::key).containsExactly("traceparent");
      assertThat(dead)
          .extracting(ConsumerRecord::key, ConsumerRecord::value)
          .containsExactly(tuple("nested", nested), tuple("nearly 1 MiB", null));
      assertThat(dead)
          .extracting(
              record -> header(record, "promptrank.error"),
              record ->
                  header(record, "__streams.errors.topic")
                      + "-"
                      + header(record, "__streams.errors.partition")
                      + "@"
                      + header(record, "__streams.errors.offset"),
              record -> header(record, "promptrank.payload_omitted"))
          .containsExactly(
              tuple("too_large", "mixed-0@1", null), tuple("question", "mixed-0@2", "true"));
    }
  }

  @Test
  void countsInAStateStoreWithTheUsersValueAtHand() throws Exception {
    source("count")
        .processValues(
            KeyphraseProcessors.extracting(
                extractor,
                article -> Document.of(article.substring(5)),
                (article, found) ->
                    article.substring(0, 4) + "/" + found.keyphrases().get(0).key()))
        .groupBy((id, tag) -> tag, Grouped.with(TEXT, TEXT))
        .count()
        .toStream()
        .to("count-out", Produced.with(TEXT, Serdes.Long()));
    send("count", "1", "home:Compressors");
    send("count", "2", "home:The compressor");

    try (KafkaStreams streams =
        streams("count", extractor, Map.of("statestore.cache.max.bytes", 0))) {
      streams.start();

      assertThat(read("count-out", Serdes.Long(), 2))
          .extracting(ConsumerRecord::key, ConsumerRecord::value)
          .containsExactly(tuple("home/compressor", 1L), tuple("home/compressor", 2L));
    }
  }

  @Test
  void aLetterSaysSoWhenAnotherBranchMadeStreamsDropItsValue() throws Exception {
    KStream<String, String> articles = source("copied");
    articles.to("copied-out", Produced.with(TEXT, TEXT));
    articles.processValues(
        KeyphraseProcessors.extracting(extractor, KeyphraseProcessorsIT::document));
    send("copied", "a", "?");

    try (KafkaStreams streams = streams("copied", extractor, Map.of(DLQ, "copied-dlq"))) {
      streams.start();
      var headers = read("copied-dlq", TEXT, 1).get(0).headers();

      assertThat(headers.lastHeader("promptrank.payload_omitted").value())
          .asString(UTF_8)
          .isEqualTo("true");
    }
  }

  @Test
  void aLetterFromARepartitionTopicHasItsValueOrTheStreamStops() throws Exception {
    KStream<String, String> articles = source("purged").repartition(Repartitioned.with(TEXT, TEXT));
    articles.to("purged-out", Produced.with(TEXT, TEXT));
    articles
        .mapValues(article -> article.equals("?typed") ? List.of(article) : article)
        .processValues(KeyphraseProcessors.extracting(extractor, article -> document("?")));
    send("purged", "a", "?");
    send("purged", "b", "?typed");

    // Without transactions, the first letter stays written.
    var own =
        Map.of(
            DLQ, "purged-dlq", "processing.guarantee", "at_least_once", "producer.linger.ms", "0");
    assertThat(failureOf(streams("purged", extractor, own)))
        .hasRootCauseInstanceOf(InvalidDocumentException.class);
    assertThat(read("purged-dlq", TEXT, 1))
        .extracting(ConsumerRecord::key, ConsumerRecord::value)
        .containsExactly(tuple("a", "?"));
  }

  @Test
  void withoutADeadLetterTopicAFaultyDocumentStopsTheStream() throws Exception {
    source("strict")
        .processValues(KeyphraseProcessors.extracting(extractor, KeyphraseProcessorsIT::document));
    send("strict", "a", "?");

    assertThat(failureOf(streams("strict", extractor, Map.of())))
        .hasRootCauseInstanceOf(InvalidDocumentException.class);
    assertThat(admin.listConsumerGroupOffsets("strict").partitionsToOffsetAndMetadata().get())
        .isEmpty();
  }

  @Test
  void aFaultInTheEnvironmentStopsTheStreamAndMakesNoLetter() throws Exception {
    KeyphraseExtractor closed = KeyphraseExtractor.builder().model("none").build();
    closed.close();
    source("outage").processValues(KeyphraseProcessors.extracting(closed, Document::of));
    send("outage", "a", PUMPS);

    // Without transactions, a letter would stay written.
    var own = Map.of(DLQ, "outage-dlq", "processing.guarantee", "at_least_once");
    assertThat(failureOf(streams("outage", closed, own)))
        .hasRootCauseMessage("The extractor is closed.");
    assertThat(admin.listConsumerGroupOffsets("outage").partitionsToOffsetAndMetadata().get())
        .isEmpty();
    try (var consumer = consumer("outage-dlq", TEXT)) {
      assertThat(consumer.endOffsets(consumer.assignment()).values()).containsExactly(0L);
    }
  }

  @Test
  void theServicesTopologyReadsTheFieldsThatItIsGiven() throws Exception {
    source("named");
    send(
        "named",
        "a",
        """
        {"ref": "r-1", "subject": "Pompe", "review": {"body": "Le compresseur est bruyant."},
         "note": "Une fuite.", "text": "Ignored teapot.", "lang": "fr", "how": {"max_words": 1}}
        """);
    StreamSettings settings =
        StreamSettings.of("named", new Sink("named-out", 1 << 20), new Sink("named-dlq", 1 << 20))
            .withIdField("ref")
            .withTitleField("subject")
            .withTextFields("review.body", "note")
            .withLanguageField("lang")
            .withOptionsField("how");
    Map<String, String> given =
        Map.of(
            "application.id", "named",
            "bootstrap.servers", broker.address(),
            "state.dir", state.toString());

    try (var topology = new KeyphraseTopology(extractor, settings, new OutcomeListener() {});
        var streams = new KafkaStreams(topology.topology(), topology.properties(given))) {
      streams.start();
      JsonNode event = new ObjectMapper().readTree(read("named-out", TEXT, 1).get(0).value());

      assertThat(event.get("id").asText()).isEqualTo("r-1");
      assertThat(event.get("language").asText()).isEqualTo("fr");
      assertThat(event.get("keyphrases").findValuesAsText("text"))
          .contains("Pompe", "compresseur", "fuite")
          .noneMatch(text -> text.contains(" ") || text.contains("teapot"));
    }
  }

  @Test
  void anOutageInThreeSpellingsTrendsAboveWhatIsCommon() throws Exception {
    source("tickets")
        .processValues(KeyphraseProcessors.extracting(extractor, Document::of))
        .to("tickets-out", Produced.with(TEXT, new ExtractionSerde()));
    source("trends");
    List<String> usual =
        List.of(
            "Where is my order? The tracking link is blank.",
            "Please cancel my order and refund the shipping fee.",
            "My order came with a broken zip.",
            "I need an invoice for my order.");
    List<String> outage =
        List.of(
            "%s fails at checkout.",
            "I cannot pay for my order with %s today.",
            "Is %s down? My payment was declined.",
            "%s shows an error since this morning.");
    List<String> spellings =
        List.of(
            "Apple Pay",
            "apple pay",
            "ApplePay",
            "Apple Pay",
            "apple pay",
            "Apple Pay",
            "ApplePay");
    Instant now = Instant.now().truncatedTo(ChronoUnit.HOURS);
    for (int i = 0; i < 220; i++) {
      // Eight an hour through the day before, and then 28 in the last hour.
      long time = now.minus(Duration.ofHours(Math.max(0, 24 - i / 8))).toEpochMilli();
      String text = i < 200 ? usual.get(i % 4) : outage.get(i % 4).formatted(spellings.get(i % 7));
      var unused = producer.send(new ProducerRecord<>("tickets", 0, time, "t" + i, text));
    }
    producer.flush();
    Properties trending = new Properties();
    trending.putAll(
        Map.of(
            "application.id",
            "trending",
            "bootstrap.servers",
            broker.address(),
            "state.dir",
            state.toString(),
            "processing.guarantee",
            "exactly_once_v2"));

    try (KafkaStreams service = streams("tickets", extractor, Map.of());
        KafkaStreams example =
            new KafkaStreams(Trending.topology("tickets-out", "trends-out"), trending)) {
      service.start();
      example.start();
      int mentions =
          read("tickets-out", new ExtractionSerde(), 220).stream()
              .mapToInt(
                  event ->
                      (int)
                          event.value().keyphrases().stream()
                              .map(Keyphrase::group)
                              .distinct()
                              .count())
              .sum();
      List<JsonNode> lastHour = new ArrayList<>();
      for (var trend : read("trends-out", TEXT, mentions)) {
        if (trend.key().startsWith(now.toString())) {
          lastHour.add(new ObjectMapper().readTree(trend.value()));
        }
      }
      JsonNode first =
          Collections.max(
              lastHour, Comparator.comparingDouble(trend -> trend.get("burst").asDouble()));

      assertThat(first.get("text").asText()).isEqualTo("Apple Pay");
      assertThat(first.get("count").asInt()).isBetween(18, 20);
      assertThat(first.get("baseline").asDouble()).isZero();
    }
  }

  private static Document document(String article) {
    if (article.startsWith("?")) {
      throw new InvalidDocumentException("question", "not an article.");
    }
    return Document.of(article);
  }

  private KStream<String, String> source(String name) throws Exception {
    List<String> topics = Stream.of("", "-out", "-dlq").map(name::concat).toList();
    admin
        .createTopics(
            topics.stream()
                .map(
                    topic ->
                        new NewTopic(topic, 1, (short) 1)
                            .configs(Map.of("max.message.bytes", String.valueOf(1 << 20))))
                .toList())
        .all()
        .get();
    await().until(() -> admin.listTopics().names().get().containsAll(topics));
    return builder.stream(name, Consumed.with(TEXT, TEXT));
  }

  private KafkaStreams streams(String name, KeyphraseExtractor used, Map<String, ?> own) {
    Map<String, Object> given = new HashMap<>();
    given.put("application.id", name);
    given.put("bootstrap.servers", broker.address());
    given.put("state.dir", state.toString());
    given.put("processing.guarantee", "exactly_once_v2");
    given.putAll(own);
    return new KafkaStreams(builder.build(), KeyphraseProcessors.properties(used, given));
  }

  private static Throwable failureOf(KafkaStreams streams) throws Exception {
    CompletableFuture<Throwable> failure = new CompletableFuture<>();
    try (streams) {
      streams.setUncaughtExceptionHandler(
          cause -> {
            failure.complete(cause);
            return SHUTDOWN_CLIENT;
          });
      streams.start();
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> streams.state() == KafkaStreams.State.ERROR);
      return failure.get();
    }
  }

  private void send(String topic, String key, String value) throws Exception {
    producer.send(new ProducerRecord<>(topic, key, value)).get();
  }

  private static <V> KafkaConsumer<String, V> consumer(String topic, Serde<V> values) {
    var consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers", broker.address(),
                "isolation.level", "read_committed",
                "auto.offset.reset", "earliest"),
            TEXT.deserializer(),
            values.deserializer());
    consumer.assign(List.of(new TopicPartition(topic, 0)));
    return consumer;
  }

  private static <V> List<ConsumerRecord<String, V>> read(
      String topic, Serde<V> values, int count) {
    List<ConsumerRecord<String, V>> records = new ArrayList<>();
    try (var consumer = consumer(topic, values)) {
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInSameThread()
          .until(
              () -> {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
                return records.size() >= count;
              });
    }
    return records;
  }

  private static String header(ConsumerRecord<?, ?> record, String name) {
    Header header = record.headers().lastHeader(name);
    return header == null ? null : new String(header.value(), UTF_8);
  }
}
