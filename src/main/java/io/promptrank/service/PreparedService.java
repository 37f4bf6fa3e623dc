package io.promptrank.service;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.avro.Registry;
import io.promptrank.document.Document;
import io.promptrank.stream.KeyphraseTopology;
import io.promptrank.stream.OutcomeListener;
import io.promptrank.stream.Sink;
import io.promptrank.stream.StreamSettings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;

/** A service whose topics exist. It needs no model yet, so mistakes show before a download. */
public final class PreparedService {
  private static final String SAMPLE =
      "A heat pump moves warmth from the outside air into a house, and uses less power than a boiler.";

  private final Cluster cluster;
  private final ServiceSettings settings;
  private final TopicAdmin.Topic input;
  private final TopicAdmin.Topic retries;
  private final StreamSettings stream;

  private PreparedService(Cluster cluster, ServiceSettings settings, TopicAdmin topics)
      throws IOException, InterruptedException {
    this.cluster = cluster;
    this.settings = settings;
    this.input = topics.input(settings.topics().input());
    int ceiling = cluster.maxRequestBytes(settings.limit());
    Sink events = topics.output(settings.topics().output(), input).sink(ceiling);
    TopicAdmin.Topic letters = topics.deadLetters(settings.topics().deadLetters(), input);
    this.stream = stream(settings, events, letters.sink(ceiling));
    this.retries = topics.retries(settings.topics().retries(), input, letters);
  }

  /** Creates the topics that are missing, and reads the limits of those that are not. */
  public static PreparedService on(Cluster cluster, ServiceSettings settings)
      throws IOException, InterruptedException {
    try (TopicAdmin topics = new TopicAdmin(cluster, settings.limit())) {
      return new PreparedService(cluster, settings, topics);
    }
  }

  private static StreamSettings stream(ServiceSettings settings, Sink events, Sink deadLetters) {
    return StreamSettings.of(settings.topics().input(), events, deadLetters)
        .withRetryTopic(settings.topics().retries())
        .withGuarantee(settings.guarantee())
        .withFormats(settings.formats());
  }

  /** The topics and the cluster, for a person to read. */
  public String route() {
    return "\"%s\" to \"%s\" at %s"
        .formatted(input.name(), settings.topics().output(), cluster.servers());
  }

  /** Refuses the settings that {@link #start} would, and starts nothing. */
  public void check(KeyphraseExtractor extractor) throws IOException {
    var unused = timeouts(extractor, settings, cluster.properties());
  }

  /** As {@link #check}, without a cluster. It describes the poll that the timeouts allow. */
  public static String timeouts(
      KeyphraseExtractor extractor, ServiceSettings settings, Map<String, String> given)
      throws IOException {
    int bytes = settings.limit().batchBytes();
    StreamSettings stream =
        stream(
            settings,
            new Sink(settings.topics().output(), bytes),
            new Sink(settings.topics().deadLetters(), bytes));
    try (var topology = new KeyphraseTopology(extractor, stream, new OutcomeListener() {})) {
      Properties properties = topology.properties(properties(given, settings));
      // StreamsConfig insists on brokers, and contacts none.
      properties.putIfAbsent(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, "127.0.0.1:0");
      requireHeartbeats(new StreamsConfig(properties));
      return "A poll of %s records fits them, at up to %d ms for a document."
          .formatted(properties.get("max.poll.records"), extractor.longestTime().toMillis());
    } catch (IllegalArgumentException | KafkaException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  // The consumer would refuse this too, but only once the stream starts.
  private static void requireHeartbeats(StreamsConfig streams) {
    Map<String, Object> consumer = ConsumerConfig.configDef().defaultValues();
    consumer.putAll(streams.getMainConsumerConfigs("", "", 0));
    long heartbeat = Long.parseLong(String.valueOf(consumer.get("heartbeat.interval.ms")));
    long session = Long.parseLong(String.valueOf(consumer.get("session.timeout.ms")));
    if (heartbeat >= session) {
      throw new IllegalArgumentException(
          "heartbeat.interval.ms (%d) must be below session.timeout.ms (%d)."
              .formatted(heartbeat, session));
    }
  }

  private static Map<String, String> properties(
      Map<String, String> given, ServiceSettings settings) {
    Map<String, String> properties = new HashMap<>(given);
    properties.put(StreamsConfig.APPLICATION_ID_CONFIG, settings.topics().applicationId());
    return properties;
  }

  /** Takes one document through the model, which reads its weights into memory. */
  public static void warm(KeyphraseExtractor extractor) {
    var unused = extractor.extract(Document.of(SAMPLE));
  }

  /** A monitor serves one service. */
  public KeyphraseService start(KeyphraseExtractor extractor, Monitor monitor) throws IOException {
    settings.formats().frames().registry().ifPresent(Registry::waitWithoutEnd);
    warm(extractor);
    var topology = new KeyphraseTopology(extractor, stream, monitor.outcomes());
    try {
      Properties properties = topology.properties(properties(cluster.properties(), settings));
      return new KeyphraseService(
              this, topology, new KafkaStreams(topology.topology(), properties), monitor)
          .started();
    } catch (KafkaException | IllegalArgumentException e) {
      topology.close();
      throw new IOException("Kafka Streams did not start: " + Causes.describe(e), e);
    }
  }

  /** Makes a new application id begin there. False if the id has offsets, which are kept. */
  public boolean place(StartPosition from) throws IOException {
    try (var offsets =
        new GroupOffsets(cluster, settings.topics().applicationId(), List.of(input))) {
      return offsets.place(from);
    } catch (KafkaException e) {
      throw cluster.failure("store the first offsets", e);
    }
  }

  Cluster cluster() {
    return cluster;
  }

  /** Those in the input and retry topics. The caller closes them. */
  GroupOffsets offsets() {
    return new GroupOffsets(cluster, settings.topics().applicationId(), List.of(input, retries));
  }
}
