package io.promptrank.kafka.client;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.TimeoutException;

/** A Kafka cluster that has answered, and the operator's properties for its clients. */
public record Cluster(String servers, ClientSettings clients) {
  private static final int FIRST_ANSWER_MS = 15_000;

  /** For a broker that is known to be there. */
  public Cluster(String servers, Map<String, String> properties) {
    this(servers, new ClientSettings(properties).with("bootstrap.servers", servers));
  }

  /** Checks that a broker answers, since Kafka's clients would wait for one in silence. */
  public static Cluster reach(String servers, Map<String, String> properties)
      throws IOException, InterruptedException {
    Cluster cluster = new Cluster(servers, properties);
    Admin admin = cluster.admin();
    try {
      var options = new DescribeClusterOptions();
      if (!cluster.clients.of("admin").containsKey("default.api.timeout.ms")) {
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

  public Admin admin() throws IOException {
    try {
      return clients.admin();
    } catch (KafkaException e) {
      throw failure("connect to Kafka", e);
    }
  }

  /** The most that a producer sends at once: what the limit needs, unless a property says less. */
  public int maxRequestBytes(RecordLimit limit) throws IOException {
    String name = ProducerConfig.MAX_REQUEST_SIZE_CONFIG;
    Object given = clients.of("producer").getOrDefault(name, limit.batchBytes());
    try {
      return Math.min(
          limit.batchBytes(), (int) ConfigDef.parseType(name, given, ConfigDef.Type.INT));
    } catch (KafkaException e) {
      throw failure("write to Kafka", e);
    }
  }

  public IOException failure(String attempt, Throwable cause) {
    return new IOException(
        "Cannot %s at %s: %s.%s"
            .formatted(attempt, servers, Causes.describe(cause), Causes.advice(cause)),
        cause);
  }
}
