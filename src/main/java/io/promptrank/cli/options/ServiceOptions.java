package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.checked;
import static io.promptrank.cli.options.UsageException.positive;
import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.http.ApiSettings;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.service.ServiceSettings;
import io.promptrank.record.RecordFormats;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** All the options of a service, which {@code run} and {@code check} share. */
public final class ServiceOptions {
  enum Until {
    END
  }

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Mixin public KafkaOptions kafka = new KafkaOptions();

  @Option(names = "--embedded")
  public boolean embedded;

  @Mixin public BrokerOptions broker = new BrokerOptions();

  @Mixin public TopicOptions names = new TopicOptions();

  @Option(names = "--guarantee", paramLabel = "KIND")
  Guarantee guarantee = Guarantee.EXACTLY_ONCE;

  @Option(names = "--from", paramLabel = "WHERE")
  @Nullable String from;

  @Option(names = "--until", paramLabel = "end")
  public @Nullable Until until;

  @Option(names = "--http-api")
  boolean api;

  @Mixin public HttpOptions http = new HttpOptions();

  @Option(names = "--stall-seconds", paramLabel = "N")
  int stallSeconds = 300;

  @Mixin public ExtractorOptions extraction = new ExtractorOptions();
  @Mixin public TopicFormatOptions formats = new TopicFormatOptions();

  private @Nullable ApiSettings apiSettings;

  /** Refuses wrong usage, and contacts nothing. The events are not in Avro yet. */
  public ServiceSettings settings() throws IOException {
    refuseIf(
        embedded ? kafka.servers != null : kafka.servers().isEmpty(),
        "Give either --bootstrap-servers, or --embedded for a broker in this process");
    Configuration given = Configuration.of(command);
    refuseIf(
        !embedded && (given.hasFlag("--port") || given.hasFlag("--data-dir")),
        "--port and --data-dir need --embedded");
    String property = kafka.properties().values().get(StreamsConfig.PROCESSING_GUARANTEE_CONFIG);
    refuseIf(
        property != null
            && property.equals(StreamsConfig.AT_LEAST_ONCE)
                != (guarantee == Guarantee.AT_LEAST_ONCE),
        "Kafka's processing.guarantee differs from --guarantee. Give the option alone");
    http.requireInRange(api);
    positive("--stall-seconds", stallSeconds);
    RecordFormats read = formats.formats();
    apiSettings = api ? http.api(read) : null;
    var unusedPort = broker.port();
    var unusedStart = start();
    ServiceSettings settings = new ServiceSettings(names.topics(), guarantee, read, api);
    var unusedLimit = checked(settings::limit);
    return settings;
  }

  public Optional<StartPosition> start() {
    return checked(() -> Optional.ofNullable(from).map(StartPosition::parse));
  }

  /** As {@link #settings} read them. */
  public Optional<ApiSettings> api() {
    return Optional.ofNullable(apiSettings);
  }

  public Duration stall() {
    return Duration.ofSeconds(stallSeconds);
  }
}
