package io.promptrank;

import io.promptrank.kafka.broker.EmbeddedBroker;
import io.promptrank.kafka.client.RecordLimit;
import java.io.IOException;
import org.testcontainers.kafka.KafkaContainer;

/**
 * The integration tests' broker: ours, or Apache's image in Docker with {@code -Dbroker=container}.
 */
public record TestBroker(String address, AutoCloseable server) implements AutoCloseable {
  public static TestBroker start() throws IOException {
    String kind = System.getProperty("broker", "embedded");
    if (kind.equals("embedded")) {
      EmbeddedBroker broker = EmbeddedBroker.start(0, null, RecordLimit.DEFAULT);
      return new TestBroker(broker.address(), broker);
    }
    if (!kind.equals("container")) {
      throw new IllegalArgumentException("-Dbroker is embedded or container, not " + kind);
    }
    KafkaContainer container = new KafkaContainer("apache/kafka:4.4.0");
    container.start();
    return new TestBroker(container.getBootstrapServers(), container);
  }

  @Override
  public void close() throws Exception {
    server.close();
  }
}
