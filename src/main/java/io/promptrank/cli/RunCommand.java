package io.promptrank.cli;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.service.EmbeddedBroker;
import io.promptrank.service.KeyphraseService;
import io.promptrank.service.RecordLimit;
import io.promptrank.service.ServiceSettings;
import io.promptrank.service.StartPosition;
import io.promptrank.service.StopSignal;
import io.promptrank.service.Topics;
import io.promptrank.stream.Guarantee;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = {
      "Run the service: an event for every document on a topic.",
      "It creates the topics that are missing, and runs until Ctrl-C or SIGTERM."
    },
    footer = {
      "  promptrank run --embedded",
      "  promptrank run --bootstrap-servers kafka:9092 --input-topic articles --text-field body",
      "  promptrank run --bootstrap-servers kafka:9092 --application-id again --until end",
      "  promptrank run --bootstrap-servers kafka:9093 --kafka security.protocol=SSL"
    })
final class RunCommand implements Callable<Integer> {
  enum Until {
    END
  }

  @SuppressWarnings("NullAway.Init")
  @Spec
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

  @Mixin ExtractorOptions extraction = new ExtractorOptions();
  @Mixin TopicFormatOptions formats = new TopicFormatOptions();

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    requireOneCluster();
    Optional<StartPosition> start =
        Usage.checked(command, () -> Optional.ofNullable(from).map(StartPosition::parse));
    Topics topics = names.topics();
    ServiceSettings settings =
        new ServiceSettings(topics, guarantee, formats.formats(topics.output()));
    RecordLimit limit = Usage.checked(command, settings::limit);
    // Either way, what can fail at once comes before the model, which may take a download.
    if (embedded) {
      broker.requireFreePort();
      try (KeyphraseExtractor extractor = extraction.open(terminal);
          StopSignal stop = StopSignal.listen();
          EmbeddedBroker started = broker.start(limit)) {
        serve(KeyphraseService.prepare(kafka.of(started), settings), start, extractor, stop);
      }
    } else {
      KeyphraseService.Prepared prepared = KeyphraseService.prepare(kafka.reach(), settings);
      try (KeyphraseExtractor extractor = extraction.open(terminal);
          StopSignal stop = StopSignal.listen()) {
        serve(prepared, start, extractor, stop);
      }
    }
    return ExitCode.OK;
  }

  private void requireOneCluster() {
    if (embedded == (kafka.servers != null)) {
      throw new ParameterException(
          command.commandLine(),
          "Give either --bootstrap-servers, or --embedded for a broker in this process");
    }
    var given = command.commandLine().getParseResult();
    if (!embedded && (given.hasMatchedOption("--port") || given.hasMatchedOption("--data-dir"))) {
      throw new ParameterException(command.commandLine(), "--port and --data-dir need --embedded");
    }
  }

  private void serve(
      KeyphraseService.Prepared prepared,
      Optional<StartPosition> start,
      KeyphraseExtractor extractor,
      StopSignal stop)
      throws IOException {
    prepared.check(extractor);
    // Last, since a start that fails after it could not be placed again.
    if (start.isPresent() && !prepared.place(start.get())) {
      terminal.note(
          "\"%s\" has run before, and goes on from there. --from places a new --application-id only."
              .formatted(names.applicationId));
    }
    KeyphraseService service = prepared.start(extractor);
    boolean cutShort = false;
    // Closed first: Kafka logs an abandoned record as an error.
    try (service;
        Closeable quiet = Logging::serviceStopped) {
      Logging.service();
      terminal.note("Running: " + prepared.route() + ". Stop with Ctrl-C.");
      if (until == null) {
        service.runUntil(stop.received());
      } else {
        cutShort = !service.runUntilEndOr(stop.received());
      }
    }
    // The records in hand may have failed after the signal.
    service.requireRunning();
    terminal.note("Stopped. " + service.summary());
    if (cutShort) {
      throw new IOException("stopped before the end of the input. Run it again to go on.");
    }
  }
}
