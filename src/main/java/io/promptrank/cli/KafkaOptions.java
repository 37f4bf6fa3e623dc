package io.promptrank.cli;

import io.promptrank.service.Cluster;
import io.promptrank.service.EmbeddedBroker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how to reach a cluster. */
final class KafkaOptions {
  private static final String SERVERS = "bootstrap.servers";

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

  // These three are read through the Configuration, which knows the level of each value.
  // They are not Maps, since picocli would quote a malformed pair, which may be a secret.
  @Option(
      names = "--kafka",
      paramLabel = "KEY=VALUE",
      description = "A property for Kafka's clients; repeat it for more.")
  List<String> pairs = new ArrayList<>();

  @Option(names = "--kafka-config", paramLabel = "FILE", description = "A file of such properties.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--kafka-secret",
      paramLabel = "KEY=FILE",
      description = "Such a property, with its value in a file.")
  List<String> secrets = new ArrayList<>();

  private @Nullable KafkaProperties properties;

  /** The cluster that was named, or else the local one, once it has answered. */
  Cluster reach() throws IOException, InterruptedException {
    return Cluster.reach(servers().orElse(LOCAL), properties().values());
  }

  Cluster of(EmbeddedBroker broker) throws IOException {
    return Cluster.of(broker, properties().values());
  }

  Optional<String> servers() throws IOException {
    KafkaProperties given = properties();
    return Configuration.of(command).settings().stream()
        .filter(
            setting ->
                setting.option().equals("--bootstrap-servers")
                    && !given.overrules(SERVERS, setting))
        .map(Setting::value)
        .findFirst()
        .or(() -> Optional.ofNullable(given.values().get(SERVERS)));
  }

  KafkaProperties properties() throws IOException {
    if (properties == null) {
      try {
        properties = new KafkaProperties(Configuration.of(command).settings());
      } catch (IllegalArgumentException e) {
        throw new ParameterException(command.commandLine(), e.getMessage());
      }
    }
    return properties;
  }
}
