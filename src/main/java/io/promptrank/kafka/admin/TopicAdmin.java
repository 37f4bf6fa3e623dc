package io.promptrank.kafka.admin;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_COMPACT;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_DELETE;
import static org.apache.kafka.common.config.TopicConfig.DELETE_RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;

import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.RecordLimit;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Finds topics, and creates those that are missing. An existing topic is never changed. */
public final class TopicAdmin implements AutoCloseable {
  private static final Set<String> RETENTION_AND_COMPACTION =
      Set.of(
          CLEANUP_POLICY_CONFIG,
          RETENTION_MS_CONFIG,
          RETENTION_BYTES_CONFIG,
          DELETE_RETENTION_MS_CONFIG,
          MIN_COMPACTION_LAG_MS_CONFIG,
          MAX_COMPACTION_LAG_MS_CONFIG);

  // A new topic reaches the brokers a moment after the controller has accepted it.
  private static final int LOOKS_FOR_A_NEW_TOPIC = 300;
  private static final long PAUSE_MS = 100;

  /** What every platform takes, for a topic that does not tell. */
  private static final int LEAST_BATCH_BYTES = 1_000_000;

  /** {@code config} is empty where the brokers refuse to describe it. */
  public record Topic(String name, Uuid id, int partitions, Config config) {
    public boolean isDescribed() {
      return !config.entries().isEmpty();
    }

    public int maxBatchBytes() {
      return value(MAX_MESSAGE_BYTES_CONFIG).map(Integer::parseInt).orElse(LEAST_BATCH_BYTES);
    }

    /** Brokers before 3.6 have one limit for both directions. */
    public Optional<Duration> timestampLimit(String key) {
      return value(key)
          .or(() -> value("message.timestamp.difference.max.ms"))
          .map(Long::parseLong)
          .map(Duration::ofMillis);
    }

    public boolean compacted() {
      return value(CLEANUP_POLICY_CONFIG).orElse("").contains(CLEANUP_POLICY_COMPACT);
    }

    private Optional<String> value(String key) {
      return Optional.ofNullable(config.get(key)).map(ConfigEntry::value);
    }

    /**
     * Those that are set on the topic. A new topic takes the rest from the brokers, as this one
     * does.
     */
    private Map<String, String> own(Set<String> keys) {
      Map<String, String> own = new HashMap<>();
      config.entries().stream()
          .filter(
              entry ->
                  keys.contains(entry.name())
                      && entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
          .forEach(entry -> own.put(entry.name(), entry.value()));
      return own;
    }
  }

  private final Cluster cluster;
  private final Admin admin;
  private final RecordLimit limit;

  public TopicAdmin(Cluster cluster, RecordLimit limit) throws IOException {
    this.cluster = cluster;
    this.admin = cluster.admin();
    this.limit = limit;
  }

  public Topic input(String name) throws IOException, InterruptedException {
    return findOrCreate(name, Optional.empty(), Map.of());
  }

  public Topic output(String name, Topic input) throws IOException, InterruptedException {
    return findOrCreate(name, Optional.of(input.partitions()), input.own(RETENTION_AND_COMPACTION));
  }

  public Topic deadLetters(String name, Topic input) throws IOException, InterruptedException {
    Topic topic =
        findOrCreate(
            name,
            Optional.of(input.partitions()),
            Map.of(CLEANUP_POLICY_CONFIG, CLEANUP_POLICY_DELETE));
    requireUncompacted(topic);
    return topic;
  }

  public static void requireUncompacted(Topic topic) throws IOException {
    if (topic.compacted()) {
      throw new IOException(
          "Topic \"%s\" is compacted, so it would refuse dead letters without a key."
                  .formatted(topic.name())
              + " Set its cleanup.policy to delete, or choose another --dead-letter-topic.");
    }
  }

  /** It keeps records as long as the dead letters do, since it shows which were replayed. */
  public Topic retries(String name, Topic input, Topic deadLetters)
      throws IOException, InterruptedException {
    Map<String, String> config = deadLetters.own(Set.of(RETENTION_MS_CONFIG));
    config.put(CLEANUP_POLICY_CONFIG, CLEANUP_POLICY_DELETE);
    return findOrCreate(name, Optional.of(input.partitions()), config);
  }

  /** {@code option} is the one that its name comes from. */
  public Topic existing(String name, String option) throws IOException, InterruptedException {
    return find(name)
        .orElseThrow(
            () ->
                new IOException(
                    "There is no topic \"%s\". Give the %s that the service runs with."
                        .formatted(name, option)));
  }

  private Topic findOrCreate(String name, Optional<Integer> partitions, Map<String, String> config)
      throws IOException, InterruptedException {
    Optional<Topic> topic = find(name);
    if (topic.isEmpty()) {
      new TopicCreation(admin, name, partitions, config).create(limit.batchBytes());
    }
    for (int look = 0; topic.isEmpty() && look < LOOKS_FOR_A_NEW_TOPIC; look++) {
      Thread.sleep(PAUSE_MS);
      topic = find(name);
    }
    return topic.orElseThrow(
        () -> new IOException("Topic \"" + name + "\" was created, but no broker has it yet."));
  }

  public Optional<Topic> find(String name) throws IOException, InterruptedException {
    try {
      var found =
          admin.describeTopics(List.of(name)).allTopicNames().get().values().iterator().next();
      return Optional.of(new Topic(name, found.topicId(), found.partitions().size(), config(name)));
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        return Optional.empty();
      }
      if (e.getCause() instanceof TopicAuthorizationException) {
        throw new IOException(
            "Kafka does not let this user see topic \"%s\". Grant READ or WRITE on it."
                .formatted(name),
            e);
      }
      throw cluster.failure("describe topic \"" + name + "\"", e);
    }
  }

  /** Some platforms lack the request, and some users the right. */
  private Config config(String name) throws ExecutionException, InterruptedException {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    try {
      return admin.describeConfigs(List.of(resource)).all().get().values().iterator().next();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RetriableException) {
        throw e;
      }
      return new Config(List.of());
    }
  }

  /**
   * Fails as creating the topic would, or gives its {@code max.message.bytes}, unless that is the
   * brokers' own.
   */
  public OptionalInt requireCreatable(String name) throws IOException, InterruptedException {
    return new TopicCreation(admin, name, Optional.empty(), Map.of()).largest(limit.batchBytes());
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
