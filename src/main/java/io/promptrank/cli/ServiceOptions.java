package io.promptrank.cli;

import io.promptrank.service.ServiceSettings;
import io.promptrank.service.StartPosition;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.util.Optional;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** All the options of a service, which {@code run} and {@code check} share. */
final class ServiceOptions {
  enum Until {
    END
  }

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Mixin KafkaOptions kafka = new KafkaOptions();

  @Option(names = "--embedded", description = "Start a broker in this process, and use that.")
  boolean embedded;

  @Mixin BrokerOptions broker = new BrokerOptions();

  @Mixin TopicOptions names = new TopicOptions();

  @Option(
      names = "--guarantee",
      paramLabel = "KIND",
      description = "exactly-once or at-least-once. Default: exactly-once.")
  Guarantee guarantee = Guarantee.EXACTLY_ONCE;

  @Option(
      names = "--from",
      paramLabel = "WHERE",
      description =
          "Where a new application id starts: earliest, latest, a date or an ISO 8601 time. Default: earliest.")
  @Nullable String from;

  @Option(
      names = "--until",
      paramLabel = "end",
      description = "Stop once what the input holds at the start is done.")
  @Nullable Until until;

  @Mixin HttpOptions http = new HttpOptions();
  @Mixin ExtractorOptions extraction = new ExtractorOptions();
  @Mixin TopicFormatOptions formats = new TopicFormatOptions();

  /** Refuses wrong usage, and contacts nothing. The events are not in Avro yet. */
  ServiceSettings settings() throws IOException {
    if (embedded ? kafka.servers != null : kafka.servers().isEmpty()) {
      throw new ParameterException(
          command.commandLine(),
          "Give either --bootstrap-servers, or --embedded for a broker in this process");
    }
    Configuration given = Configuration.of(command);
    if (!embedded && (given.hasFlag("--port") || given.hasFlag("--data-dir"))) {
      throw new ParameterException(command.commandLine(), "--port and --data-dir need --embedded");
    }
    String property = kafka.properties().values().get(StreamsConfig.PROCESSING_GUARANTEE_CONFIG);
    if (property != null
        && property.equals(StreamsConfig.AT_LEAST_ONCE) != (guarantee == Guarantee.AT_LEAST_ONCE)) {
      throw new ParameterException(
          command.commandLine(),
          "Kafka's processing.guarantee differs from --guarantee. Give the option alone");
    }
    http.requireInRange();
    var unusedStart = start();
    ServiceSettings settings = new ServiceSettings(names.topics(), guarantee, formats.formats());
    var unusedLimit = Usage.checked(command, settings::limit);
    return settings;
  }

  Optional<StartPosition> start() {
    return Usage.checked(command, () -> Optional.ofNullable(from).map(StartPosition::parse));
  }
}
