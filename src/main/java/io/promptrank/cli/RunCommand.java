package io.promptrank.cli;

import io.promptrank.cli.console.Logging;
import io.promptrank.cli.options.EffectiveSettings;
import io.promptrank.cli.options.ServiceOptions;
import io.promptrank.config.KafkaProperties;
import io.promptrank.extract.Pipeline;
import io.promptrank.http.Api;
import io.promptrank.http.Probes;
import io.promptrank.kafka.broker.EmbeddedBroker;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.service.KeyphraseService;
import io.promptrank.kafka.service.Monitor;
import io.promptrank.kafka.service.PreparedService;
import io.promptrank.kafka.service.ServiceSettings;
import io.promptrank.model.runtime.WorkMetrics;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(name = "run")
final class RunCommand extends Subcommand {
  @Mixin ServiceOptions options = new ServiceOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    ServiceSettings given = options.settings();
    KafkaProperties kafka = options.kafka.properties();
    String effective = EffectiveSettings.of(command, kafka.masked());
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
    WorkMetrics metrics = new WorkMetrics();
    try (Monitor monitor = new Monitor(settings, metrics, options.stall())) {
      Api api = options.api().map(own -> new Api(own, monitor.meters())).orElse(null);
      Probes probes =
          new Probes(monitor.health()::notLive, monitor.health()::notReady, monitor.meters());
      try (Closeable endpoints = options.http.listen(probes, api, terminal);
          Pipeline pipeline = options.extraction.open(terminal, metrics);
          StopSignal stop = StopSignal.listen();
          EmbeddedBroker broker =
              options.embedded ? options.broker.start(settings.limit()) : null) {
        PreparedService prepared =
            broker == null
                ? remote.orElseThrow()
                : PreparedService.on(new Cluster(broker.address(), kafka.values()), settings);
        prepared.check(pipeline);
        terminal.note(effective);
        try (Closeable requests =
            api == null ? () -> {} : api.openUntil(stop.received(), pipeline)) {
          serve(prepared, pipeline, monitor, stop);
        }
      }
    }
    return ExitCode.OK;
  }

  private void serve(PreparedService prepared, Pipeline pipeline, Monitor monitor, StopSignal stop)
      throws IOException {
    // Last, since a start that fails after it could not be placed again.
    Optional<StartPosition> start = options.start();
    if (start.isPresent() && !prepared.place(start.get())) {
      terminal.note(
          "\"%s\" has run before, and goes on from there. --from places a new --application-id only."
              .formatted(options.names.applicationId));
    }
    KeyphraseService service = prepared.start(pipeline, monitor);
    boolean cutShort = false;
    // Closed first: Kafka logs an abandoned record as an error.
    try (service;
        Closeable quiet = Logging::serviceStopped) {
      Logging.service();
      terminal.note(
          "Running: %s, with %s on %d cores. Stop with Ctrl-C."
              .formatted(prepared.route(), pipeline.provenance().model(), pipeline.threads()));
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
