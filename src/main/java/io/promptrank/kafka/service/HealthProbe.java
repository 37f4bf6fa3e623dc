package io.promptrank.kafka.service;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.streams.KafkaStreams;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at a running service from a thread and clients of its own, so that it sees a stream thread
 * that is stuck. It also says when Kafka goes away and is back: Kafka Streams waits in silence.
 */
final class HealthProbe implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HealthProbe.class);
  private static final int EVERY_MS = 5000;

  private final PreparedService prepared;
  private final KafkaStreams streams;
  private final Monitor monitor;
  private final Admin admin;
  private final Consumer<Throwable> failure;
  private final Thread thread = new Thread(this::watch, "promptrank-watch");

  /** {@code failure} hears of a topic that was deleted. */
  HealthProbe(
      PreparedService prepared, KafkaStreams streams, Monitor monitor, Consumer<Throwable> failure)
      throws IOException {
    this.failure = failure;
    this.prepared = prepared;
    this.streams = streams;
    this.monitor = monitor;
    this.admin = prepared.cluster().admin();
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  private void watch() {
    try (GroupOffsets offsets = prepared.offsets()) {
      TopicWatch topics = prepared.watch(admin);
      for (long before = System.nanoTime(); ; ) {
        Thread.sleep(EVERY_MS);
        monitor.measure(streams);
        Health.Look look = look(offsets);
        long now = System.nanoTime();
        announce(look);
        monitor.health().observe(look, Duration.ofNanos(now - before));
        before = now;
        if (!look.kafkaAway()) {
          topics.look();
        }
      }
    } catch (IOException e) {
      failure.accept(e);
    } catch (InterruptedException | InterruptException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Health.Look look(GroupOffsets offsets) throws InterruptedException {
    long lag = Health.Look.UNKNOWN;
    long advanced = 0;
    boolean away = !answers();
    try {
      if (!away) {
        GroupOffsets.Backlog backlog = offsets.backlog(ownPartitions());
        lag = backlog.lag();
        advanced = backlog.advanced();
      }
    } catch (InterruptException e) {
      throw e;
    } catch (RuntimeException e) {
      // A coordinator that is moving, or a rebalance under our feet.
      LOG.debug("The lag could not be read.", e);
    }
    return new Health.Look(away, monitor.isRegistryAway(), lag, advanced, sincePoll());
  }

  private void announce(Health.Look look) {
    boolean wasAway = monitor.health().last().kafkaAway();
    if (look.kafkaAway() && !wasAway) {
      LOG.warn("Waiting for Kafka at {}, which does not answer.", prepared.cluster().servers());
    } else if (wasAway && !look.kafkaAway()) {
      LOG.info("Kafka at {} is back.", prepared.cluster().servers());
    }
  }

  private boolean answers() throws InterruptedException {
    try {
      admin.describeCluster(new DescribeClusterOptions().timeoutMs(EVERY_MS)).clusterId().get();
      return true;
    } catch (ExecutionException e) {
      return false;
    }
  }

  private Set<TopicPartition> ownPartitions() {
    return streams.metadataForLocalThreads().stream()
        .flatMap(streamThread -> streamThread.activeTasks().stream())
        .flatMap(task -> task.topicPartitions().stream())
        .collect(toSet());
  }

  /** The restoring consumer never polls, and reports -1. */
  private Duration sincePoll() {
    return Duration.ofSeconds(
        streams.metrics().values().stream()
            .filter(metric -> metric.metricName().name().equals("last-poll-seconds-ago"))
            .mapToLong(metric -> Math.max(0, ((Number) metric.metricValue()).longValue()))
            .max()
            .orElse(0));
  }

  @Override
  public void close() {
    thread.interrupt();
    admin.close(Duration.ZERO);
  }
}
