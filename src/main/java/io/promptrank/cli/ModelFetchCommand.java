package io.promptrank.cli;

import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.options.ModelOptions;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.model.runtime.WorkMetrics;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(name = "fetch")
final class ModelFetchCommand extends Subcommand {
  @Mixin ModelOptions model = new ModelOptions();

  @Override
  public Integer call() throws IOException {
    // Loading it proves that the cache has all that a later run needs.
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Pipeline pipeline =
            Pipeline.open(PipelineSettings.of(model.settings(progress)), new WorkMetrics())) {
      terminal.print(pipeline.provenance().model() + " is ready.");
    }
    return ExitCode.OK;
  }
}
