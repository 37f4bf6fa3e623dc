package io.promptrank.service;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says when Kafka goes away and when it is back. Kafka Streams waits for it, but in silence. */
final class BrokerWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BrokerWatch.class);
  private static final int EVERY_MS = 5000;

  private final String servers;
  private final Admin admin;
  private final Thread thread = new Thread(this::watch, "promptrank-broker-watch");

  private BrokerWatch(Cluster cluster) throws IOException {
    this.servers = cluster.servers();
    this.admin = cluster.admin();
  }

  static BrokerWatch start(Cluster cluster) throws IOException {
    BrokerWatch watch = new BrokerWatch(cluster);
    watch.thread.setDaemon(true);
    watch.thread.start();
    return watch;
  }

  private void watch() {
    try {
      for (boolean was = true; ; Thread.sleep(EVERY_MS)) {
        boolean is = answers();
        if (was && !is) {
          LOG.warn("Waiting for Kafka at {}, which does not answer.", servers);
        } else if (is && !was) {
          LOG.info("Kafka at {} is back.", servers);
        }
        was = is;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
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

  @Override
  public void close() {
    thread.interrupt();
    admin.close(Duration.ZERO);
  }
}
