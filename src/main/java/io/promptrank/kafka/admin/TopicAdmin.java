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

import io.promptrank.kafka.client.Causes;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.RecordLimit;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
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

  public record Topic(String name, int partitions, Config config) {
    public int maxBatchBytes() {
      return Integer.parseInt(config.get(MAX_MESSAGE_BYTES_CONFIG).value());
    }

    /** Brokers before 3.6 have one limit for both directions. */
    public Duration timestampLimit(String key) {
      ConfigEntry entry =
          config.get(key) != null
              ? config.get(key)
              : config.get("message.timestamp.difference.max.ms");
      return Duration.ofMillis(entry == null ? Long.MAX_VALUE : Long.parseLong(entry.value()));
    }

    boolean compacted() {
      return config.get(CLEANUP_POLICY_CONFIG).value().contains(CLEANUP_POLICY_COMPACT);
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
    Map<String, String> inherited = new HashMap<>();
    // What the input takes from the broker's defaults, the output takes from them too.
    input.config().entries().stream()
        .filter(entry -> RETENTION_AND_COMPACTION.contains(entry.name()) && !entry.isDefault())
        .forEach(entry -> inherited.put(entry.name(), entry.value()));
    return findOrCreate(name, Optional.of(input.partitions()), inherited);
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
    String retention = deadLetters.config().get(RETENTION_MS_CONFIG).value();
    return findOrCreate(
        name,
        Optional.of(input.partitions()),
        Map.of(CLEANUP_POLICY_CONFIG, CLEANUP_POLICY_DELETE, RETENTION_MS_CONFIG, retention));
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
      Map<String, String> sized = new HashMap<>(config);
      sized.put(MAX_MESSAGE_BYTES_CONFIG, String.valueOf(limit.batchBytes()));
      create(new NewTopic(name, partitions, Optional.empty()).configs(sized), false);
    }
    for (int look = 0; topic.isEmpty() && look < LOOKS_FOR_A_NEW_TOPIC; look++) {
      Thread.sleep(PAUSE_MS);
      topic = find(name);
    }
    return topic.orElseThrow(
        () -> new IOException("Topic \"" + name + "\" was created, but no broker has it yet."));
  }

  public Optional<Topic> find(String name) throws IOException, InterruptedException {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    try {
      var descriptions = admin.describeTopics(List.of(name)).allTopicNames().get().values();
      var configs = admin.describeConfigs(List.of(resource)).all().get().values();
      int partitions = descriptions.iterator().next().partitions().size();
      return Optional.of(new Topic(name, partitions, configs.iterator().next()));
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        return Optional.empty();
      }
      if (e.getCause() instanceof TopicAuthorizationException) {
        throw new IOException(
            "Kafka does not let this user see topic \"%s\". Grant DESCRIBE_CONFIGS on it, with READ or WRITE."
                .formatted(name),
            e);
      }
      throw cluster.failure("describe topic \"" + name + "\"", e);
    }
  }

  /** Fails as creating the topic would. */
  public void requireCreatable(String name) throws IOException, InterruptedException {
    create(new NewTopic(name, Optional.empty(), Optional.empty()), true);
  }

  private void create(NewTopic topic, boolean trial) throws IOException, InterruptedException {
    try {
      admin.createTopics(List.of(topic), new CreateTopicsOptions().validateOnly(trial)).all().get();
    } catch (ExecutionException e) {
      // Another instance may have been first.
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw new IOException(
            "Topic \"%s\" is missing and cannot be created: %s. Create it, then start again."
                .formatted(topic.name(), Causes.describe(e)),
            e);
      }
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
