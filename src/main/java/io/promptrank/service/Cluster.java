package io.promptrank.service;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A Kafka cluster that has answered, and the operator's properties for its clients. */
public final class Cluster {
  private static final String SERVERS = "bootstrap.servers";
  private static final String PATIENCE = "default.api.timeout.ms";
  private static final int FIRST_ANSWER_MS = 15_000;

  private final String servers;
  private final Map<String, String> properties;

  private Cluster(String servers, Map<String, String> properties) {
    this.servers = servers;
    this.properties = new HashMap<>(properties);
    this.properties.put(SERVERS, servers);
  }

  /** The cluster of a broker in this process. */
  public static Cluster of(EmbeddedBroker broker, Map<String, String> properties) {
    return new Cluster(broker.address(), properties);
  }

  /**
   * Checks that a broker answers, since Kafka's clients would wait for one in silence.
   *
   * @param properties for every client, or for one kind with the prefix that Kafka Streams gives
   *     it: {@code admin.}, {@code consumer.} or {@code producer.}
   */
  public static Cluster reach(String servers, Map<String, String> properties)
      throws IOException, InterruptedException {
    Cluster cluster = new Cluster(servers, properties);
    Admin admin = cluster.admin();
    try {
      var options = new DescribeClusterOptions();
      if (!cluster.propertiesFor("admin").containsKey(PATIENCE)) {
        options.timeoutMs(FIRST_ANSWER_MS);
      }
      admin.describeCluster(options).clusterId().get();
      return cluster;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TimeoutException) {
        throw new IOException(
            "No Kafka broker answers at %s. Check --bootstrap-servers and any security settings,"
                    .formatted(servers)
                + " or start one with: promptrank broker",
            e);
      }
      throw cluster.failure("connect to Kafka", e);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  String servers() {
    return servers;
  }

  Admin admin() throws IOException {
    try {
      return Admin.create(propertiesFor("admin"));
    } catch (KafkaException e) {
      throw failure("connect to Kafka", e);
    }
  }

  /** A consumer that reads committed records, and commits nothing by itself. */
  Consumer<byte[], byte[]> consumer(Map<String, Object> own) {
    Map<String, Object> all = propertiesFor("consumer");
    all.remove("group.id");
    all.remove("group.instance.id");
    all.remove("group.protocol");
    all.put("enable.auto.commit", false);
    all.put("allow.auto.create.topics", false);
    all.putIfAbsent("isolation.level", "read_committed");
    all.putIfAbsent("auto.offset.reset", "earliest");
    all.putAll(own);
    return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** The properties as they were given, prefixes and all. */
  Map<String, String> properties() {
    return Map.copyOf(properties);
  }

  /** The properties for one kind of client, in a map that the caller may add to. */
  Map<String, Object> propertiesFor(String client) {
    String prefix = client + ".";
    Map<String, Object> resolved = new HashMap<>(properties);
    properties.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            resolved.put(key.substring(prefix.length()), value);
          }
        });
    return resolved;
  }

  /** The most that a producer sends at once: what the limit needs, unless a property says less. */
  int maxRequestBytes(RecordLimit limit) throws IOException {
    String name = ProducerConfig.MAX_REQUEST_SIZE_CONFIG;
    Object given = propertiesFor("producer").getOrDefault(name, limit.batchBytes());
    try {
      return Math.min(
          limit.batchBytes(), (int) ConfigDef.parseType(name, given, ConfigDef.Type.INT));
    } catch (KafkaException e) {
      throw failure("write to Kafka", e);
    }
  }

  IOException failure(String attempt, Throwable cause) {
    return new IOException(
        "Cannot %s at %s: %s.%s"
            .formatted(attempt, servers, Causes.describe(cause), Causes.advice(cause)),
        cause);
  }
}
