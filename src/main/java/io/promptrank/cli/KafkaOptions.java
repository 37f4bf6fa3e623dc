package io.promptrank.cli;

import io.promptrank.service.Cluster;
import io.promptrank.service.EmbeddedBroker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how to reach a cluster. */
final class KafkaOptions {
  /** Where {@code broker} and {@code run --embedded} listen by default. */
  private static final String LOCAL = "127.0.0.1:" + BrokerOptions.DEFAULT_PORT;

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--bootstrap-servers",
      paramLabel = "LIST",
      description = "Brokers, as host:port with commas between.")
  @Nullable String servers;

  // Not a Map: picocli would quote a malformed pair, which may be a secret.
  @Option(
      names = "--kafka",
      paramLabel = "KEY=VALUE",
      description = "A property for Kafka's clients; repeat it for more.")
  List<String> pairs = new ArrayList<>();

  /** The cluster that was named, or else the local one, once it has answered. */
  Cluster reach() throws IOException, InterruptedException {
    return Cluster.reach(servers == null ? LOCAL : servers, properties());
  }

  Cluster of(EmbeddedBroker broker) {
    return Cluster.of(broker, properties());
  }

  private Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>();
    for (String pair : pairs) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw new ParameterException(command.commandLine(), "--kafka takes KEY=VALUE");
      }
      properties.put(pair.substring(0, equals), pair.substring(equals + 1));
    }
    return properties;
  }
}
