package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.checked;

import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.console.Terminal;
import io.promptrank.document.Options;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.Progress;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** All the options of a command that extracts. */
public final class ExtractorOptions {
  @Mixin public ResultOptions result = new ResultOptions();
  @Mixin public MethodOptions method = new MethodOptions();
  @Mixin public TaxonomyOptions taxonomy = new TaxonomyOptions();
  @Mixin ModelOptions model = new ModelOptions();
  @Mixin WorkOptions work = new WorkOptions();

  /** Checks the options, then loads the model, which may take a download. */
  public Pipeline open(Terminal terminal, WorkMetrics metrics) throws IOException {
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      return Pipeline.open(settings(Options.NONE, progress), metrics);
    }
  }

  /** {@code defaults} fill what the user left out. */
  public PipelineSettings settings(Options defaults, Progress progress) {
    return checked(
            () ->
                new PipelineSettings(
                    model.settings(progress),
                    method.ranking(),
                    method.paper(),
                    work.budgets(),
                    result.options().orElse(defaults),
                    work.threads))
        .with(taxonomy.settings());
  }
}
