package io.promptrank.cli;

import io.promptrank.document.Extraction.Provenance;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Options;
import io.promptrank.eval.Calibration;
import io.promptrank.eval.GivenFiles;
import io.promptrank.eval.LabelledDocument;
import io.promptrank.eval.Marks;
import io.promptrank.eval.Prediction;
import io.promptrank.eval.Report;
import io.promptrank.eval.Summary;
import io.promptrank.eval.Tally;
import io.promptrank.rank.GivenCandidate;
import io.promptrank.rank.Pipeline;
import io.promptrank.rank.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "evaluate",
    description = {
      "Measure keyphrases against labels: F1, precision and recall at 5, 10 and 15.",
      "The model's scores are kept in the cache, so a second run takes seconds. Here --top-k is 30"
          + " by default."
    },
    footer = {
      "  promptrank evaluate labelled.jsonl",
      "  promptrank evaluate --labels-field tags --calibration news.jsonl tickets.jsonl",
      "  promptrank evaluate --ranking paper --candidates candidates/ data/*.jsonl",
      "  promptrank evaluate --predictions other-extractor.jsonl labelled.jsonl"
    })
final class EvaluateCommand implements Callable<Integer> {
  enum Format {
    TABLE,
    JSON
  }

  /** Enough that 15 are left when phrases with the same stems are merged. */
  private static final Options DEFAULTS = Options.NONE.withTopK(30);

  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec command;

  @Parameters(
      arity = "1..*",
      paramLabel = "DATA",
      description = "Labelled files, folders of them, or - for standard input. Each gets a row.")
  List<Path> data = new ArrayList<>();

  @Option(
      names = "--candidates",
      paramLabel = "DIR",
      description =
          "Rank given candidates. The folder has a file of the same name for each data file, with"
              + " lines of {id, candidates: [[phrase, token index]]}.")
  @Nullable Path candidates;

  @Option(
      names = "--predictions",
      paramLabel = "FILE",
      description =
          "Score another extractor's output, with no model: lines of {id, keyphrases}, or a folder"
              + " with such a file for each data file.")
  @Nullable Path predictions;

  @Option(
      names = "--calibration",
      description = "Also show how often a phrase of a given score, from 0 to 1, is a label.")
  boolean calibrate;

  @Option(
      names = "--output-format",
      paramLabel = "FORMAT",
      description = "table, or json for one object. Default: table.")
  Format format = Format.TABLE;

  @Mixin LabelOptions labelled = new LabelOptions();
  @Mixin ExtractorOptions extraction = new ExtractorOptions();

  private final Terminal terminal;
  private final Calibration calibration = new Calibration();
  private long total;
  private long done;

  EvaluateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (candidates != null && predictions != null) {
      throw new ParameterException(
          command.commandLine(), "--candidates and --predictions cannot be used together");
    }
    total = labelled.check(data, terminal);
    Report report;
    if (predictions != null) {
      report = ofPredictions(predictions);
    } else if (candidates != null) {
      report = ofCandidates(candidates);
    } else {
      report = ofPipeline(p -> (path, d, at) -> () -> Prediction.of(p.inspect(d.document())));
    }
    switch (format) {
      case TABLE -> ReportTables.lines(report).forEach(terminal::print);
      case JSON -> terminal.print(ReportJson.write(report));
    }
    if (calibrate && report.calibration().isEmpty()) {
      terminal.error("no calibration table: it needs a score from 0 to 1 for every phrase.");
    }
    return ExitCode.OK;
  }

  private Report ofPredictions(Path given) throws IOException, InterruptedException {
    try (Companions<Prediction> files = new Companions<>(given, data, GivenFiles::predictions)) {
      Predictor predictor =
          (path, document, location) -> {
            Prediction prediction = files.take(path, document.id(), location);
            return () -> prediction;
          };
      Report report = measure(predictor, 1, null);
      reportUnused(files);
      return report;
    }
  }

  private Report ofCandidates(Path given) throws IOException, InterruptedException {
    try (Companions<List<GivenCandidate>> files =
        new Companions<>(given, data, GivenFiles::candidates)) {
      Report report =
          ofPipeline(
              pipeline ->
                  (path, document, location) -> {
                    List<GivenCandidate> own = files.take(path, document.id(), location);
                    return () -> Prediction.of(pipeline.inspect(document.document(), own));
                  });
      reportUnused(files);
      return report;
    }
  }

  private void reportUnused(Companions<?> files) throws IOException {
    if (!labelled.limited()) {
      files.reportUnused(terminal);
    }
  }

  private Report ofPipeline(Function<Pipeline, Predictor> predictor)
      throws IOException, InterruptedException {
    try (ModelProgress progress = new ModelProgress(terminal)) {
      Settings settings = extraction.settings(DEFAULTS, progress);
      try (Pipeline pipeline = Pipeline.openRemembering(settings)) {
        return measure(predictor.apply(pipeline), settings.threads(), pipeline.provenance());
      }
    }
  }

  private Report measure(Predictor predictor, int threads, @Nullable Provenance extractor)
      throws IOException, InterruptedException {
    List<Summary> sets = new ArrayList<>();
    try (Meter meter = new Meter(terminal, "Evaluated", total, " documents")) {
      for (Path path : data) {
        Tally tally = new Tally();
        try (LabelledReader reader = labelled.open(path, terminal)) {
          new InOrder<Supplier<Marks>, Marks>(threads, Supplier::get)
              .run(
                  () -> nextJob(path, reader, predictor),
                  Long.MAX_VALUE,
                  marks -> {
                    tally.add(marks);
                    calibration.add(marks);
                    meter.update(++done);
                  });
        }
        sets.add(tally.summary(nameOf(path)));
      }
    }
    return new Report(extractor, sets, calibrate ? calibration.bands() : List.of());
  }

  private static @Nullable Supplier<Marks> nextJob(
      Path path, LabelledReader reader, Predictor predictor) throws IOException {
    LabelledDocument document = reader.next();
    if (document == null) {
      return null;
    }
    String location = reader.location();
    Supplier<Prediction> prediction = predictor.prepare(path, document, location);
    return () -> {
      try {
        return new Marks(document.labels(), prediction.get());
      } catch (InvalidDocumentException e) {
        throw new UncheckedIOException(new IOException(location + ": " + e.getMessage(), e));
      }
    };
  }

  /** The file's name, or its whole path where another file has that name too. */
  private String nameOf(Path path) {
    Path name = path.getFileName();
    boolean enough = name != null && data.stream().filter(p -> p.endsWith(name)).count() == 1;
    return String.valueOf(enough ? name : path);
  }
}
