package io.promptrank.cli;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.service.EmbeddedBroker;
import io.promptrank.service.KeyphraseService;
import io.promptrank.service.Monitor;
import io.promptrank.service.PreparedService;
import io.promptrank.service.ServiceSettings;
import io.promptrank.service.StartPosition;
import io.promptrank.service.StopSignal;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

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
      "  promptrank run --config promptrank.properties --kafka-config client.properties"
    })
final class RunCommand implements Callable<Integer> {
  @Mixin ServiceOptions options = new ServiceOptions();

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    ServiceSettings given = options.settings();
    String effective = EffectiveSettings.of(options.command, options.kafka.properties());
    ServiceSettings settings =
        given.with(options.formats.registered(given.formats(), given.topics().output()));
    // Either way, what can fail at once comes before the model, which may take a download.
    if (options.embedded) {
      options.broker.requireFreePort();
    }
    Optional<PreparedService> remote =
        options.embedded
            ? Optional.empty()
            : Optional.of(PreparedService.on(options.kafka.reach(), settings));
    try (Monitor monitor =
            new Monitor(settings, options.extraction.ledger(), options.http.stall());
        Closeable endpoints = options.http.listen(monitor, terminal);
        KeyphraseExtractor extractor = options.extraction.open(terminal);
        StopSignal stop = StopSignal.listen();
        EmbeddedBroker broker = options.embedded ? options.broker.start(settings.limit()) : null) {
      PreparedService prepared =
          broker == null
              ? remote.orElseThrow()
              : PreparedService.on(options.kafka.of(broker), settings);
      prepared.check(extractor);
      terminal.note(effective);
      serve(prepared, extractor, monitor, stop);
    }
    return ExitCode.OK;
  }

  private void serve(
      PreparedService prepared, KeyphraseExtractor extractor, Monitor monitor, StopSignal stop)
      throws IOException {
    // Last, since a start that fails after it could not be placed again.
    Optional<StartPosition> start = options.start();
    if (start.isPresent() && !prepared.place(start.get())) {
      terminal.note(
          "\"%s\" has run before, and goes on from there. --from places a new --application-id only."
              .formatted(options.names.applicationId));
    }
    KeyphraseService service = prepared.start(extractor, monitor);
    boolean cutShort = false;
    // Closed first: Kafka logs an abandoned record as an error.
    try (service;
        Closeable quiet = Logging::serviceStopped) {
      Logging.service();
      terminal.note(
          "Running: %s, with %s on %d cores. Stop with Ctrl-C."
              .formatted(prepared.route(), extractor.provenance().model(), extractor.threads()));
      if (options.until == null) {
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
