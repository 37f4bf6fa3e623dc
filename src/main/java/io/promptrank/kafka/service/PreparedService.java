package io.promptrank.kafka.service;

import io.promptrank.document.Document;
import io.promptrank.extract.Pipeline;
import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.client.Causes;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.record.RecordProcessor;
import io.promptrank.record.avro.Registry;
import io.promptrank.stream.KeyphraseTopology;
import io.promptrank.stream.OutcomeListener;
import io.promptrank.stream.Sink;
import io.promptrank.stream.StreamSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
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
    Sink events = sink(topics.output(settings.topics().output(), input), ceiling);
    TopicAdmin.Topic letters = topics.deadLetters(settings.topics().deadLetters(), input);
    this.stream = stream(settings, events, sink(letters, ceiling));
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
        .withGuarantee(settings.guarantee());
  }

  /** {@code ceiling} is the most that our producer sends. */
  static Sink sink(TopicAdmin.Topic topic, int ceiling) throws IOException {
    try {
      return new Sink(
          topic.name(),
          Math.min(topic.maxBatchBytes(), ceiling),
          topic.timestampLimit("message.timestamp.before.max.ms"),
          topic.timestampLimit("message.timestamp.after.max.ms"));
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static KeyphraseTopology topology(
      Pipeline pipeline,
      ServiceSettings settings,
      StreamSettings stream,
      OutcomeListener listener) {
    var processor = new RecordProcessor(settings.formats(), pipeline);
    return new KeyphraseTopology(
        processor, pipeline.threads(), pipeline.longestTime(), stream, listener);
  }

  /** The topics and the cluster, for a person to read. */
  public String route() {
    return "\"%s\" to \"%s\" at %s"
        .formatted(input.name(), settings.topics().output(), cluster.servers());
  }

  /** Refuses the settings that {@link #start} would, and starts nothing. */
  public void check(Pipeline pipeline) throws IOException {
    var unused = timeouts(pipeline, settings, cluster.clients().given());
  }

  /** As {@link #check}, without a cluster. It describes the poll that the timeouts allow. */
  public static String timeouts(
      Pipeline pipeline, ServiceSettings settings, Map<String, String> given) throws IOException {
    int bytes = settings.limit().batchBytes();
    StreamSettings stream =
        stream(
            settings,
            new Sink(settings.topics().output(), bytes),
            new Sink(settings.topics().deadLetters(), bytes));
    try (var topology = topology(pipeline, settings, stream, new OutcomeListener() {})) {
      Properties properties = topology.properties(properties(given, settings));
      // StreamsConfig insists on brokers, and contacts none.
      properties.putIfAbsent(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, "127.0.0.1:0");
      requireHeartbeats(new StreamsConfig(properties));
      return "A poll of %s records fits them, at up to %d ms for a document."
          .formatted(properties.get("max.poll.records"), pipeline.longestTime().toMillis());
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
    String id = settings.topics().applicationId();
    return new ClientSettings(given).with(StreamsConfig.APPLICATION_ID_CONFIG, id).given();
  }

  /** Takes one document through the model, which reads its weights into memory. */
  public static void warm(Pipeline pipeline) {
    var unused = pipeline.extract(Document.of(SAMPLE));
  }

  /** A monitor serves one service. */
  public KeyphraseService start(Pipeline pipeline, Monitor monitor) throws IOException {
    settings.formats().frames().registry().ifPresent(Registry::waitWithoutEnd);
    warm(pipeline);
    var topology = topology(pipeline, settings, stream, monitor.outcomes());
    try {
      Properties properties = topology.properties(properties(cluster.clients().given(), settings));
      return new KeyphraseService(this, topology, properties, monitor);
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
