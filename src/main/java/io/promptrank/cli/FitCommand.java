package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;

import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.options.LabelOptions;
import io.promptrank.cli.options.ModelOptions;
import io.promptrank.cli.options.WorkOptions;
import io.promptrank.extract.PipelineSettings;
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
import picocli.CommandLine.Parameters;

@Command(name = "fit")
final class FitCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "DATA")
  List<Path> data = new ArrayList<>();

  @Mixin LabelOptions labelled = new LabelOptions();
  @Mixin ModelOptions model = new ModelOptions();
  @Mixin WorkOptions work = new WorkOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      PipelineSettings settings =
          checked(
              () ->
                  PipelineSettings.of(model.settings(progress)).with(work.budgets(), work.threads));
      List<LabelledDocument> all = labelled.data(data, terminal).readAll();
      Fitter.Fitted fitted = new Fitter(settings, progress).fit(all);
      WeightsJson.write(fitted.weights()).lines().forEach(terminal::print);
      if (fitted.documents() < all.size()) {
        terminal.note(
            "The weights are for the language %s. Documents in others, passed over: %d."
                .formatted(fitted.weights().language(), all.size() - fitted.documents()));
      }
      terminal.note(
          "Fitted to %d documents. Measure it on others, with evaluate --ranking FILE."
              .formatted(fitted.documents()));
    }
    return ExitCode.OK;
  }
}
