package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;
import static io.promptrank.cli.options.UsageException.refuseIf;
import static java.util.Objects.requireNonNull;

import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.options.Configuration;
import io.promptrank.cli.options.LabelOptions;
import io.promptrank.cli.options.ModelOptions;
import io.promptrank.cli.options.WorkOptions;
import io.promptrank.concept.ConceptTagger;
import io.promptrank.concept.ConceptWeightsJson;
import io.promptrank.concept.file.TaxonomyFile;
import io.promptrank.document.Document;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Rankings;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.rank.WeightsJson;
import io.promptrank.lab.concept.ConceptFitter;
import io.promptrank.lab.concept.Example;
import io.promptrank.lab.fit.Fitter;
import io.promptrank.lab.labels.LabelledDocument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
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

  @Option(names = "--taxonomy", paramLabel = "FILE")
  @Nullable Path taxonomy;

  @Mixin LabelOptions labelled = new LabelOptions();
  @Mixin ModelOptions model = new ModelOptions();
  @Mixin WorkOptions work = new WorkOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    // A ranking among the settings that all commands share is for extracting.
    String start =
        taxonomy != null || Configuration.of(command).hasFlag("--ranking")
            ? ranking
            : Rankings.DEFAULT;
    refuseIf(
        taxonomy == null && start.equalsIgnoreCase(Rankings.PAPER),
        "the paper's ranking has no weights to fit");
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
      if (taxonomy != null) {
        return fitConcepts(settings.with(TaxonomyFile.settings(taxonomy, null)), progress);
      }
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

  private int fitConcepts(PipelineSettings settings, ProgressDisplay progress)
      throws IOException, InterruptedException {
    // A repeated document would be its own nearest neighbour.
    Map<Document, LabelledDocument> documents = new LinkedHashMap<>();
    labelled
        .tagged(data, terminal)
        .readAll()
        .forEach(set -> set.forEach(one -> documents.put(one.document(), one)));
    if (documents.size() < ConceptFitter.LEAST_DOCUMENTS) {
      throw new IOException(
          "%d documents are too few to fit to. Give %d at least, and some hundreds if you can."
              .formatted(documents.size(), ConceptFitter.LEAST_DOCUMENTS));
    }
    try (Pipeline pipeline = Pipeline.forExperiment(settings)) {
      ConceptTagger shipped = requireNonNull(pipeline.tagger());
      List<Example> examples = Example.allOf(List.copyOf(documents.values()), pipeline, progress);
      terminal.note("Fitting to " + examples.size() + " documents ...");
      ConceptFitter.Fitted fitted =
          new ConceptFitter(shipped.finder(), shipped.weights().byMeaning(), penalty).fit(examples);
      ConceptWeightsJson.write(fitted.weights(), shipped.finder().taxonomy())
          .lines()
          .forEach(terminal::print);
      terminal.note(fitted.verdict());
    }
    return ExitCode.OK;
  }
}
