package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;
import static io.promptrank.cli.options.UsageException.refuseIf;
import static java.util.Objects.requireNonNull;

import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.options.Configuration;
import io.promptrank.cli.options.ExtractorOptions;
import io.promptrank.cli.options.LabelOptions;
import io.promptrank.cli.options.ResultOptions;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Rankings;
import io.promptrank.extract.rank.Weights;
import io.promptrank.lab.baseline.BaselineName;
import io.promptrank.lab.baseline.Comparison;
import io.promptrank.lab.concept.ConceptEvaluation;
import io.promptrank.lab.concept.Example;
import io.promptrank.lab.evaluate.Ablation;
import io.promptrank.lab.evaluate.Evaluation;
import io.promptrank.lab.evaluate.Report;
import io.promptrank.lab.evaluate.Study;
import io.promptrank.lab.labels.LabelledDocument;
import io.promptrank.lab.report.Charts;
import io.promptrank.lab.report.ComparisonTable;
import io.promptrank.lab.report.ReportJson;
import io.promptrank.lab.report.ReportTables;
import io.promptrank.lab.report.StudyTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "evaluate")
final class EvaluateCommand extends Subcommand {
  enum Format {
    TABLE,
    JSON
  }

  /** Enough that 15 are left when phrases with the same stems are merged. */
  private static final Options DEFAULTS = Options.NONE.withTopK(30);

  @Parameters(arity = "1..*", paramLabel = "DATA")
  List<Path> data = new ArrayList<>();

  @Option(names = "--candidates", paramLabel = "DIR")
  @Nullable Path candidates;

  @Option(names = "--predictions", paramLabel = "FILE")
  @Nullable Path predictions;

  @Option(names = "--baselines", paramLabel = "NAME", split = ",")
  @Nullable List<String> baselines;

  @Option(names = "--calibration")
  boolean calibrate;

  @Option(names = "--ablate", paramLabel = "NAME")
  @Nullable Ablation ablation;

  @Option(
      names = "--ablate-models",
      paramLabel = "NAME",
      split = ",",
      defaultValue =
          "google-t5/t5-small,google/flan-t5-small,google/flan-t5-base,facebook/bart-base")
  List<String> models = new ArrayList<>();

  @Option(names = "--by-length")
  boolean byLength;

  @Option(names = "--chart-dir", paramLabel = "DIR")
  Path chartDir = Path.of("");

  @Option(names = "--output-format", paramLabel = "FORMAT")
  Format format = Format.TABLE;

  @Mixin LabelOptions labelled = new LabelOptions();
  @Mixin ExtractorOptions extraction = new ExtractorOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    refuseIf(
        candidates != null && predictions != null,
        "--candidates and --predictions cannot be used together");
    refuseIf(
        ablation != null && predictions != null,
        "--ablate and --predictions cannot be used together");
    refuseIf(ablation != null && calibrate, "--ablate and --calibration cannot be used together");
    Configuration given = Configuration.of(command);
    refuseIf(
        ablation != Ablation.MODEL && given.hasFlag("--ablate-models"),
        "--ablate-models needs --ablate model");
    refuseIf(
        (ablation == Ablation.TEMPLATE_LENGTH || ablation == Ablation.TEMPLATE_CONTENT)
            && (given.hasFlag("--encoder-template") || given.hasFlag("--decoder-template")),
        "this ablation has templates of its own. To try yours, use --ranking paper --gamma 1e30");
    boolean extra =
        candidates != null || predictions != null || ablation != null || calibrate || byLength;
    if (baselines != null) {
      refuseIf(
          extra || extraction.taxonomy.isGiven(),
          "--baselines cannot go with --candidates, --predictions, --ablate, --calibration, --by-length or --taxonomy");
      List<String> typed = baselines;
      return compare(checked(() -> BaselineName.named(typed)));
    }
    if (extraction.taxonomy.isGiven()) {
      refuseIf(
          extra,
          "--taxonomy measures concepts, and cannot go with --candidates, --predictions, --ablate, --calibration or --by-length");
      return evaluateConcepts();
    }
    Markup markup = ResultOptions.markupOf(command);
    Charts charts = ablation != null || byLength ? Charts.in(chartDir, terminal::note) : null;
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      var extras = new Evaluation.Extras(byLength, markup, calibrate);
      Evaluation evaluation = new Evaluation(labelled.data(data, terminal), extras, progress);
      if (ablation != null) {
        Study study = study(ablation, evaluation, extraction.settings(DEFAULTS, progress));
        print(() -> StudyTables.lines(study), () -> ReportJson.write(study));
        Objects.requireNonNull(charts).write(study);
        return ExitCode.OK;
      }
      Report report =
          predictions != null
              ? evaluation.ofPredictions(predictions)
              : evaluation.of("Evaluated", extraction.settings(DEFAULTS, progress), candidates);
      print(() -> ReportTables.lines(report), () -> ReportJson.write(report));
      if (charts != null) {
        charts.write(report);
      }
      if (calibrate && report.calibration().isEmpty()) {
        terminal.error("no calibration table: it needs a score from 0 to 1 for every phrase.");
      }
      return ExitCode.OK;
    }
  }

  private int compare(Set<BaselineName> names) throws IOException, InterruptedException {
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      PipelineSettings settings = extraction.settings(DEFAULTS, progress);
      refuseIf(
          Weights.NO_MODEL.equalsIgnoreCase(settings.model().name()),
          "--baselines runs the paper's ranking too, so leave out --model none");
      var extras = new Evaluation.Extras(false, ResultOptions.markupOf(command), false);
      Evaluation evaluation = new Evaluation(labelled.data(data, terminal), extras, progress);
      refuseIf(
          !evaluation.isRepeatable(),
          "--baselines reads the data several times, so give files and not a pipe");
      Comparison comparison = Comparison.of(names, evaluation, settings);
      print(() -> ComparisonTable.lines(comparison), () -> ReportJson.write(comparison));
    }
    return ExitCode.OK;
  }

  private int evaluateConcepts() throws IOException, InterruptedException {
    List<List<LabelledDocument>> sets = labelled.tagged(data, terminal).readAll();
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      PipelineSettings settings = extraction.settings(Options.NONE, progress);
      List<ConceptEvaluation.Row> rows = new ArrayList<>();
      try (Pipeline pipeline = Pipeline.forExperiment(settings)) {
        for (int i = 0; i < sets.size(); i++) {
          rows.addAll(
              ConceptEvaluation.of(
                  data.get(i).toString(),
                  Example.allOf(sets.get(i), pipeline, progress),
                  requireNonNull(pipeline.tagger()),
                  settings.options()));
        }
      }
      int count = settings.options().topConcepts();
      print(() -> ConceptEvaluation.table(rows, count), () -> ConceptEvaluation.json(rows, count));
    }
    return ExitCode.OK;
  }

  private Study study(Ablation of, Evaluation evaluation, PipelineSettings settings)
      throws IOException, InterruptedException {
    String ranking = extraction.method.ranking;
    refuseIf(
        ranking != null && !ranking.equalsIgnoreCase(Rankings.PAPER),
        "--ablate varies the paper's ranking. Leave out --ranking");
    refuseIf(
        !evaluation.isRepeatable(),
        "--ablate reads the data several times, so give files and not a pipe");
    List<String> others = models.stream().map(String::strip).toList();
    List<Ablation.Variant> variants =
        of.variants(
            Rankings.modelOf(settings.withRanking(Rankings.PAPER)), settings.paper(), others);
    refuseIf(
        variants.stream().anyMatch(variant -> variant.model().equalsIgnoreCase(Weights.NO_MODEL)),
        "--ablate needs a model, and none is not one");
    return evaluation.study(of, variants, settings, candidates);
  }

  private void print(Supplier<List<String>> table, Supplier<String> json) {
    switch (format) {
      case TABLE -> table.get().forEach(terminal::print);
      case JSON -> terminal.print(json.get());
    }
  }
}
