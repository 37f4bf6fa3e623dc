package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;
import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.options.Configuration;
import io.promptrank.cli.options.LabelOptions;
import io.promptrank.cli.options.ModelOptions;
import io.promptrank.cli.options.WorkOptions;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Rankings;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.rank.WeightsJson;
import io.promptrank.lab.fit.Fitter;
import io.promptrank.lab.labels.LabelledDocument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fit")
final class FitCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "DATA")
  List<Path> data = new ArrayList<>();

  @Option(names = "--ranking", paramLabel = "NAME")
  String ranking = Rankings.DEFAULT;

  @Option(names = "--penalty", paramLabel = "X")
  double penalty = 1;

  @Mixin LabelOptions labelled = new LabelOptions();
  @Mixin ModelOptions model = new ModelOptions();
  @Mixin WorkOptions work = new WorkOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    // A ranking among the settings that all commands share is for extracting.
    String start = Configuration.of(command).hasFlag("--ranking") ? ranking : Rankings.DEFAULT;
    refuseIf(start.equalsIgnoreCase(Rankings.PAPER), "the paper's ranking has no weights to fit");
    refuseIf(
        !(penalty >= 0.01 && penalty <= 1000),
        "--penalty is " + penalty + "; it must be 0.01 to 1000");
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      PipelineSettings settings =
          checked(
              () ->
                  PipelineSettings.of(model.settings(progress))
                      .with(work.budgets(), work.threads)
                      .withRanking(start));
      List<List<LabelledDocument>> sets = labelled.data(data, terminal).readAll();

      Fitter.Fitted fitted = new Fitter(settings, penalty, progress).fit(sets);
      int others =
          (int) sets.stream().flatMap(List::stream).distinct().count() - fitted.documents();
      WeightsJson.write(fitted.weights()).lines().forEach(terminal::print);
      if (others > 0) {
        String language = fitted.weights().language();
        terminal.note(
            "The weights are for %s. Documents in others, passed over: %d."
                .formatted(
                    language.equals(Weights.ANY_LANGUAGE)
                        ? "every language but English"
                        : "the language " + language,
                    others));
      }
      terminal.note(
          "Fitted to %d documents. Measure it on others, with evaluate --ranking FILE."
              .formatted(fitted.documents()));
    }
    return ExitCode.OK;
  }
}
