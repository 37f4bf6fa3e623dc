package io.promptrank.cli;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.service.Checkup;
import io.promptrank.service.Cluster;
import io.promptrank.service.KafkaCheckup;
import io.promptrank.service.PreparedService;
import io.promptrank.service.ServiceSettings;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description = {
      "Test a configuration against its brokers, topics, registry and model.",
      "Give it what you would give run. It creates no topic or schema, and commits nothing."
    },
    footer = {
      "  promptrank check --bootstrap-servers kafka:9092 --input-topic articles --text-field body",
      "  promptrank check --config promptrank.properties"
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin ServiceOptions options = new ServiceOptions();

  private final Terminal terminal;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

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
      AtomicReference<Cluster> cluster = new AtomicReference<>();
      checkup.test(
          "brokers",
          () -> {
            cluster.set(options.kafka.reach());
            return options.kafka.servers().orElseThrow() + " answers.";
          });
      Optional<Cluster> reached = Optional.ofNullable(cluster.get());
      if (reached.isPresent()) {
        new KafkaCheckup(reached.get(), settings, checkup).run(registry);
      }
    }
    checkup.test(
        "model",
        () -> {
          try (KeyphraseExtractor extractor = options.extraction.open(terminal)) {
            PreparedService.warm(extractor);
            checkup.test(
                "timeouts", () -> PreparedService.timeouts(extractor, settings, properties));
            return "%s works, with the ranking %s."
                .formatted(extractor.provenance().model(), extractor.provenance().ranking());
          }
        });
    terminal.note(
        checkup.failures() == 0 ? "Ready to run." : "To fix: " + checkup.failures() + ".");
    return checkup.failures() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
