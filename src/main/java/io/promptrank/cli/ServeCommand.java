package io.promptrank.cli;

import io.promptrank.cli.options.EffectiveSettings;
import io.promptrank.cli.options.EventOptions;
import io.promptrank.cli.options.ExtractorOptions;
import io.promptrank.cli.options.HttpOptions;
import io.promptrank.cli.options.InputOptions;
import io.promptrank.cli.options.SchemaOptions;
import io.promptrank.extract.Pipeline;
import io.promptrank.http.Api;
import io.promptrank.http.ApiSettings;
import io.promptrank.http.Probes;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.metrics.Meters;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.input.InputSettings;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(name = "serve")
final class ServeCommand extends Subcommand {
  @Mixin HttpOptions http = new HttpOptions();
  @Mixin ExtractorOptions extraction = new ExtractorOptions();
  @Mixin InputOptions input = new InputOptions();
  @Mixin EventOptions events = new EventOptions();
  @Mixin SchemaOptions schemas = new SchemaOptions();

  @Override
  public Integer call() throws IOException {
    http.requireInRange(true);
    InputSettings reading = input.ofRecords();
    ApiSettings settings =
        http.api(
            new RecordFormats(
                reading,
                schemas.frames().reading(reading.fields()),
                events.settings(),
                null,
                false));
    WorkMetrics metrics = new WorkMetrics();
    try (Meters meters = new Meters(Topics.DEFAULT.applicationId(), metrics)) {
      Api api = new Api(settings, meters);
      meters.flag("promptrank.ready", "1 while ready", () -> api.notReady().isEmpty());
      try (Closeable endpoints =
              http.listen(new Probes(Optional::empty, api::notReady, meters), api, terminal);
          Pipeline pipeline = extraction.open(terminal, metrics);
          StopSignal stop = StopSignal.listen();
          Closeable requests = api.openUntil(stop.received(), pipeline)) {
        terminal.note(EffectiveSettings.of(command, Map.of()));
        terminal.note(
            "Serving with %s on %d cores. Stop with Ctrl-C."
                .formatted(pipeline.provenance().model(), pipeline.threads()));
        stop.received().join();
      }
    }
    terminal.note("Stopped.");
    return ExitCode.OK;
  }
}
