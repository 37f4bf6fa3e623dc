package io.promptrank.lab.evaluate;

import io.promptrank.document.Extraction.Provenance;
import io.promptrank.document.Markup;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.candidate.GivenCandidate;
import io.promptrank.lab.labels.LabelledData;
import io.promptrank.lab.labels.LabelledDocument;
import io.promptrank.lab.labels.Reporter;
import io.promptrank.lab.labels.Stems;
import io.promptrank.record.file.InOrder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes over labelled data, each of which measures one extractor. */
public final class Evaluation {
  /**
   * What a report is to have besides each set's figures. Words are counted without {@code markup}.
   */
  public record Extras(boolean byLength, Markup markup, boolean calibration) {}

  /** Called for each document in turn. The slow part is left to the supplier, for any thread. */
  private interface Predictor {
    Supplier<Prediction> prepare(Path path, LabelledDocument document) throws IOException;
  }

  private record Marked(Marks marks, int words) {}

  private final LabelledData data;
  private final Extras extras;
  private final Reporter reporter;
  private final long total;

  private boolean first = true;

  /** Reads the data through, so that a fault shows before anything slow starts. */
  public Evaluation(LabelledData data, Extras extras, Reporter reporter) throws IOException {
    this.data = data;
    this.extras = extras;
    this.reporter = reporter;
    this.total = data.check();
  }

  /** Whether there can be more than one pass, as there cannot over a pipe. */
  public boolean isRepeatable() {
    return total != LabelledData.UNKNOWN;
  }

  public Report ofPredictions(Path given) throws IOException, InterruptedException {
    try (var files = GivenFiles.predictions(given, data.paths())) {
      Predictor predictor =
          (path, document) -> {
            Prediction prediction = new Prediction(files.take(path, document), null);
            return () -> prediction;
          };
      return measure("Evaluated", predictor, 1, null, files);
    }
  }

  /** Ranks the pipeline's own candidates, unless {@code candidates} has others. */
  public Report of(String task, PipelineSettings settings, @Nullable Path candidates)
      throws IOException, InterruptedException {
    try (var files = candidates == null ? null : GivenFiles.candidates(candidates, data.paths());
        Pipeline pipeline = Pipeline.forExperiment(settings)) {
      return of(task, pipeline, files);
    }
  }

  /** With the pipeline's own candidates. */
  public Report of(String task, Pipeline pipeline) throws IOException, InterruptedException {
    return of(task, pipeline, null);
  }

  private Report of(
      String task, Pipeline pipeline, @Nullable GivenFiles<List<GivenCandidate>> files)
      throws IOException, InterruptedException {
    Predictor predictor =
        (path, labelled) -> {
          List<GivenCandidate> given = files == null ? null : files.take(path, labelled);
          return () ->
              Prediction.of(
                  pipeline.analyse(labelled.document(), pipeline.maxWords(), given), given);
        };
    return measure(task, predictor, pipeline.threads(), pipeline.provenance(), files);
  }

  /** A pass for each variant. Every model is looked for before the first. */
  public Study study(
      Ablation ablation,
      List<Ablation.Variant> variants,
      PipelineSettings settings,
      @Nullable Path candidates)
      throws IOException, InterruptedException {
    for (Ablation.Variant variant : variants) {
      settings.forPaper(variant.model(), variant.paper()).checkModel();
    }
    List<Study.Run> runs = new ArrayList<>();
    for (Ablation.Variant variant : variants) {
      String task = "Run %d of %d".formatted(runs.size() + 1, variants.size());
      runs.add(
          new Study.Run(
              variant, of(task, settings.forPaper(variant.model(), variant.paper()), candidates)));
    }
    return new Study(ablation, runs);
  }

  private Report measure(
      String task,
      Predictor predictor,
      int threads,
      @Nullable Provenance extractor,
      @Nullable GivenFiles<?> files)
      throws IOException, InterruptedException {
    List<Summary> sets = new ArrayList<>();
    List<Marks> all = new ArrayList<>();
    LengthBands lengths = new LengthBands();

    for (Path path : data.paths()) {
      int before = all.size();
      Consumer<Marked> count =
          marked -> {
            all.add(marked.marks());
            lengths.add(marked.words(), marked.marks());
            reporter.documents(task, all.size(), total);
          };
      try (LabelledData.Reader reader = data.open(path)) {
        new InOrder<Supplier<Marked>, Marked>(threads, Supplier::get)
            .run(() -> job(path, reader.next(), predictor), Long.MAX_VALUE, count);
      }
      sets.add(Summary.of(nameOf(path), all.subList(before, all.size())));
    }
    if (files != null && first && data.limit() == Long.MAX_VALUE) {
      files.reportUnused(reporter);
    }
    first = false;
    return new Report(
        extractor,
        sets,
        extras.byLength() ? lengths.summaries() : List.of(),
        extras.calibration() ? Calibration.of(all) : List.of());
  }

  private @Nullable Supplier<Marked> job(
      Path path, @Nullable LabelledDocument labelled, Predictor predictor) throws IOException {
    if (labelled == null) {
      return null;
    }
    Supplier<Prediction> prediction = predictor.prepare(path, labelled);
    return () -> labelled.attempt(() -> mark(labelled, prediction.get()));
  }

  private Marked mark(LabelledDocument labelled, Prediction prediction) {
    int words = extras.byLength() ? LengthBands.wordsOf(labelled.document(), extras.markup()) : 0;
    return new Marked(
        new Marks(labelled.labels(), prediction, Stems.in(labelled.language())), words);
  }

  /** The file's name, or its whole path where another file has that name too. */
  private String nameOf(Path path) {
    Path name = path.getFileName();
    boolean enough =
        name != null && data.paths().stream().filter(p -> p.endsWith(name)).count() == 1;
    return String.valueOf(enough ? name : path);
  }
}
