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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.commons.io.file.PathUtils;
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
      node.id=%1$d
      listeners=PLAINTEXT://127.0.0.1:%2$d,CONTROLLER://127.0.0.1:%3$d,PROXIED://127.0.0.1:%4$d
      advertised.listeners=PLAINTEXT://127.0.0.1:%2$d,PROXIED://127.0.0.1:%5$d
      listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,PROXIED:PLAINTEXT
      controller.quorum.voters=%6$s
      log.dirs=%7$s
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

  /** The same brokers, each behind one of the {@link #proxies}. */
  final String proxiedServers;

  final List<StallingProxy> proxies = new ArrayList<>();
  final Admin admin;
  private final Path folder = Files.createTempDirectory(Program.ROOT.resolve("target"), "brokers");
  private final Program[] nodes = new Program[NODES];

  Brokers() throws IOException {
    Set<Integer> free = new HashSet<>();
    while (free.size() < 4 * NODES) {
      free.add(Program.freePort());
    }
    List<Integer> ports = List.copyOf(free);
    servers =
        IntStream.range(0, NODES)
            .mapToObj(node -> "127.0.0.1:" + ports.get(node))
            .collect(joining(","));
    proxiedServers =
        ports.subList(3 * NODES, 4 * NODES).stream()
            .map(port -> "127.0.0.1:" + port)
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
              ports.get(2 * NODES + node),
              ports.get(3 * NODES + node),
              voters,
              folder.resolve("data" + node)));
      StorageTool.execute(
          new String[] {"format", "-t", cluster, "-c", settings(node).toString()},
          new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
      proxies.add(new StallingProxy(ports.get(3 * NODES + node), ports.get(2 * NODES + node)));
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

  int partitionCount(String topic) throws InterruptedException, ExecutionException {
    return partitions(List.of(topic)).size();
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
    proxies.forEach(StallingProxy::close);
    Arrays.stream(nodes).forEach(Program::kill);
    PathUtils.deleteDirectory(folder);
  }
}
