package io.promptrank.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.Uuid;

/**
 * Three Kafka processes on loopback, each a broker and a controller, which notice a failure soon.
 */
final class Brokers implements AutoCloseable {
  private static final int NODES = 3;
  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=%d
      listeners=PLAINTEXT://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d
      controller.quorum.voters=%s
      log.dirs=%s
      controller.listener.names=CONTROLLER
      num.partitions=6
      default.replication.factor=3
      min.insync.replicas=2
      auto.create.topics.enable=false
      offsets.topic.num.partitions=3
      transaction.state.log.num.partitions=3
      transaction.abort.timed.out.transaction.cleanup.interval.ms=1000
      group.min.session.timeout.ms=1000
      group.initial.rebalance.delay.ms=0
      broker.session.timeout.ms=4000
      broker.heartbeat.interval.ms=500
      leader.imbalance.check.interval.seconds=30
      log.cleaner.dedupe.buffer.size=4194304
      """;

  final String servers;
  final Admin admin;
  private final Path folder = Files.createTempDirectory(Program.ROOT.resolve("target"), "brokers");
  private final Program[] nodes = new Program[NODES];

  Brokers() throws IOException {
    Set<Integer> free = new HashSet<>();
    while (free.size() < 2 * NODES) {
      free.add(Program.freePort());
    }
    List<Integer> ports = List.copyOf(free);
    servers =
        IntStream.range(0, NODES)
            .mapToObj(node -> "127.0.0.1:" + ports.get(node))
            .collect(joining(","));
    String voters =
        IntStream.range(0, NODES)
            .mapToObj(node -> node + "@127.0.0.1:" + ports.get(NODES + node))
            .collect(joining(","));
    String cluster = Uuid.randomUuid().toString();
    for (int node = 0; node < NODES; node++) {
      Files.writeString(
          settings(node),
          SETTINGS.formatted(
              node,
              ports.get(node),
              ports.get(NODES + node),
              voters,
              folder.resolve("data" + node)));
      StorageTool.execute(
          new String[] {"format", "-t", cluster, "-c", settings(node).toString()},
          new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
      start(node);
    }
    admin = Admin.create(Map.of("bootstrap.servers", servers));
    await()
        .atMost(Duration.ofMinutes(3))
        .ignoreExceptions()
        .until(() -> admin.describeCluster().nodes().get().size() == NODES);
  }

  private Path settings(int node) {
    return folder.resolve(node + ".properties");
  }

  void start(int node) throws IOException {
    nodes[node] = Program.java(Kafka.class, List.of(settings(node).toString()));
  }

  /** Waits until every copy is in step, then kills a partition's leader and gives its number. */
  int killLeader(String topic, int partition) throws InterruptedException, ExecutionException {
    List<String> all = List.of(topic, "__consumer_offsets", "__transaction_state");
    await()
        .atMost(Duration.ofMinutes(3))
        .ignoreExceptions()
        .until(() -> partitions(all).stream().allMatch(one -> one.isr().size() == NODES));
    int leader = partitions(List.of(topic)).get(partition).leader().id();
    nodes[leader].kill();
    return leader;
  }

  private List<TopicPartitionInfo> partitions(List<String> topics)
      throws InterruptedException, ExecutionException {
    return admin.describeTopics(topics).allTopicNames().get().values().stream()
        .flatMap(topic -> topic.partitions().stream())
        .toList();
  }

  @Override
  public void close() throws IOException {
    admin.close(Duration.ZERO);
    Arrays.stream(nodes).forEach(Program::kill);
    org.apache.commons.io.file.PathUtils.deleteDirectory(folder);
  }
}
