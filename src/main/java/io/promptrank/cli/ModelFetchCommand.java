package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;

import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.options.Configuration;
import io.promptrank.cli.options.ModelOptions;
import io.promptrank.cli.options.TaxonomyOptions;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Rankings;
import io.promptrank.model.runtime.WorkMetrics;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fetch")
final class ModelFetchCommand extends Subcommand {
  @Option(names = "--ranking", paramLabel = "NAME")
  @Nullable String ranking;

  @Mixin TaxonomyOptions taxonomy = new TaxonomyOptions();
  @Mixin ModelOptions model = new ModelOptions();

  @Override
  public Integer call() throws IOException {
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      PipelineSettings settings =
          PipelineSettings.of(model.settings(progress)).with(taxonomy.settings());

      Set<String> ready = new LinkedHashSet<>();
      for (String each : rankings()) {
        // Loading it proves that the cache has all that a later run needs.
        try (Pipeline pipeline =
            Pipeline.open(checked(() -> settings.withRanking(each)), new WorkMetrics())) {
          ready.add(pipeline.provenance().model());
        }
      }
      ready.forEach(label -> terminal.print(label + " is ready."));
    }
    return ExitCode.OK;
  }

  /** A ranking among the settings that all commands share may be a file that is not there yet. */
  private List<String> rankings() {
    // These two have the models of every ranking, so that a run may name any.
    return ranking != null && Configuration.of(command).hasFlag("--ranking")
        ? List.of(ranking)
        : List.of(Rankings.DEFAULT, Rankings.DEFAULT_1);
  }
}
