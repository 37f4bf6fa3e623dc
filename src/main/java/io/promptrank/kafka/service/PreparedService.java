package io.promptrank.kafka.service;

import io.promptrank.extract.Pipeline;
import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.Causes;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.client.StreamClients;
import io.promptrank.kafka.deadletter.AttemptLog;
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
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.StreamsConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A service whose topics exist. It needs no model yet, so mistakes show before a download. */
public final class PreparedService {
  private static final Logger LOG = LoggerFactory.getLogger(PreparedService.class);

  private final Cluster cluster;
  private final ServiceSettings settings;
  private final TopicAdmin.Topic input;
  private final TopicAdmin.Topic retries;
  private final List<TopicAdmin.Topic> all;
  private final StreamSettings stream;

  private PreparedService(Cluster cluster, ServiceSettings settings, TopicAdmin topics)
      throws IOException, InterruptedException {
    this.cluster = cluster;
    this.settings = settings;
    this.input = topics.input(settings.topics().input());
    int ceiling = cluster.maxRequestBytes(settings.limit());
    TopicAdmin.Topic output = topics.output(settings.topics().output(), input);
    Sink events = sink(output, ceiling);
    TopicAdmin.Topic letters = topics.deadLetters(settings.topics().deadLetters(), input);
    this.stream = stream(settings, events, sink(letters, ceiling));
    this.retries = topics.retries(settings.topics().retries(), input, letters);
    this.all = List.of(input, output, letters, retries);
    TopicWarnings.uncompacted(output, input).ifPresent(LOG::warn);
    TopicWarnings.undescribed(output)
        .or(() -> TopicWarnings.undescribed(letters))
        .ifPresent(LOG::warn);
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
      Sink usual = new Sink(topic.name(), Math.min(topic.maxBatchBytes(), ceiling));
      return new Sink(
          usual.topic(),
          usual.maxBytes(),
          topic.timestampLimit("message.timestamp.before.max.ms").orElse(usual.maxAge()),
          topic.timestampLimit("message.timestamp.after.max.ms").orElse(usual.maxAhead()));
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static KeyphraseTopology topology(
      Pipeline pipeline,
      ServiceSettings settings,
      StreamSettings stream,
      AttemptLog attempts,
      OutcomeListener listener) {
    var processor = new RecordProcessor(settings.formats(), pipeline);
    return new KeyphraseTopology(
        processor, pipeline.threads(), settings.longestTime(pipeline), attempts, stream, listener);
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
    try (var topology =
        topology(pipeline, settings, stream, AttemptLog.NONE, new OutcomeListener() {})) {
      Properties properties = topology.properties(properties(given, settings));
      // StreamsConfig insists on brokers, and contacts none.
      properties.putIfAbsent(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, "127.0.0.1:0");
      requireHeartbeats(new StreamsConfig(properties));
      return "A poll of %s records fits them, at up to %d ms for a document."
          .formatted(properties.get("max.poll.records"), settings.longestTime(pipeline).toMillis());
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

  /** A monitor serves one service. */
  public KeyphraseService start(Pipeline pipeline, Monitor monitor) throws IOException {
    settings.formats().frames().registry().ifPresent(Registry::waitWithoutEnd);
    pipeline.warm();
    var topology =
        topology(
            pipeline,
            settings,
            stream,
            new AttemptLog(cluster.admin(), settings.topics()),
            monitor.outcomes());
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

  TopicWatch watch(Admin admin) {
    return new TopicWatch(admin, settings.topics(), all);
  }

  /** Finds the batch that stopped a poll, and says how to pass it. */
  String describe(StreamClients.Stuck stuck) {
    String cause = Causes.describe(stuck.cause());
    try (PartitionReader reader = new PartitionReader(cluster.clients().aside(), null)) {
      Topics names = settings.topics();
      return stuck.positions().stream()
          .filter(reader::isStuckAt)
          .findFirst()
          .map(
              at ->
                  "Kafka's client cannot read the batch at %s: %s. To pass it and leave a dead letter, stop every instance and run,"
                          .formatted(at, cause)
                      + " with your other --kafka settings: promptrank dlq skip %s --bootstrap-servers %s --application-id %s --input-topic %s --dead-letter-topic %s"
                          .formatted(
                              at,
                              cluster.servers(),
                              names.applicationId(),
                              names.input(),
                              names.deadLetters()))
          .orElse(cause);
    } catch (KafkaException e) {
      return cause;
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
