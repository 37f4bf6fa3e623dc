package io.promptrank.cli.options;

import io.promptrank.config.KafkaProperties;
import io.promptrank.config.Setting;
import io.promptrank.kafka.client.Cluster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say how to reach a cluster. */
public final class KafkaOptions {
  private static final String SERVERS = "bootstrap.servers";

  /** Where {@code broker} and {@code run --embedded} listen by default. */
  private static final String LOCAL = "127.0.0.1:" + BrokerOptions.DEFAULT_PORT;

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(names = "--bootstrap-servers", paramLabel = "LIST")
  @Nullable String servers;

  // These three are read through the Configuration, which knows the level of each value.
  // They are not Maps, since picocli would quote a malformed pair, which may be a secret.
  @Option(names = "--kafka", paramLabel = "KEY=VALUE")
  List<String> pairs = new ArrayList<>();

  @Option(names = "--kafka-config", paramLabel = "FILE")
  List<String> files = new ArrayList<>();

  @Option(names = "--kafka-secret", paramLabel = "KEY=FILE")
  List<String> secrets = new ArrayList<>();

  private @Nullable KafkaProperties properties;

  /** The cluster that was named, or else the local one, once it has answered. */
  public Cluster reach() throws IOException, InterruptedException {
    return Cluster.reach(servers().orElse(LOCAL), properties().values());
  }

  public Optional<String> servers() throws IOException {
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

  public KafkaProperties properties() throws IOException {
    if (properties == null) {
      try {
        properties = new KafkaProperties(Configuration.of(command).settings());
      } catch (IllegalArgumentException e) {
        throw new UsageException(String.valueOf(e.getMessage()));
      }
    }
    return properties;
  }
}
