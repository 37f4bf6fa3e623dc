package io.promptrank.cli;

import io.promptrank.cli.options.ServiceOptions;
import io.promptrank.extract.Pipeline;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.service.Checkup;
import io.promptrank.kafka.service.KafkaCheckup;
import io.promptrank.kafka.service.PreparedService;
import io.promptrank.kafka.service.ServiceSettings;
import io.promptrank.model.runtime.WorkMetrics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(name = "check")
final class CheckCommand extends Subcommand {
  @Mixin ServiceOptions options = new ServiceOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    ServiceSettings settings = options.settings();
    var properties = options.kafka.properties().values();
    Checkup checkup =
        new Checkup(
            (verdict, subject, finding) ->
                terminal.print(
                    "%-5s %-13s %s"
                        .formatted(verdict.name().toLowerCase(Locale.ROOT), subject, finding)));
    boolean registry =
        options.formats.schemas.url == null
            || checkup.test(
                "registry",
                () -> options.formats.check(settings.formats(), settings.topics().output()));
    if (!options.embedded) {
      List<Cluster> reached = new ArrayList<>();
      checkup.test(
          "brokers",
          () -> {
            reached.add(options.kafka.reach());
            return reached.get(0).servers() + " answers.";
          });
      for (Cluster cluster : reached) {
        new KafkaCheckup(cluster, settings, checkup).run(registry);
      }
    }
    checkup.test(
        "model",
        () -> {
          try (Pipeline pipeline = options.extraction.open(terminal, new WorkMetrics())) {
            pipeline.warm();
            checkup.test(
                "timeouts", () -> PreparedService.timeouts(pipeline, settings, properties));
            return "%s works, with the ranking %s."
                .formatted(pipeline.provenance().model(), pipeline.provenance().ranking());
          }
        });
    terminal.note(
        checkup.failures() == 0 ? "Ready to run." : "To fix: " + checkup.failures() + ".");
    return checkup.failures() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
