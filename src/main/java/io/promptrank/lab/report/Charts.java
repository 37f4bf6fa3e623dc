package io.promptrank.lab.report;

import io.promptrank.lab.evaluate.Ablation;
import io.promptrank.lab.evaluate.Measure;
import io.promptrank.lab.evaluate.Report;
import io.promptrank.lab.evaluate.Ruler;
import io.promptrank.lab.evaluate.Study;
import io.promptrank.lab.evaluate.Summary;
import io.promptrank.lab.report.Chart.Series;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes the charts of an evaluation, and says where they are. */
public record Charts(Path folder, Consumer<String> notes) {
  private static final String WORDS = "words in the document";

  /** Fails now, and not after the slow part, if the folder cannot be used. */
  public static Charts in(Path folder, Consumer<String> notes) throws IOException {
    File place = folder.toAbsolutePath().toFile();
    if (!(place.isDirectory() || place.mkdirs()) || !place.canWrite()) {
      throw new IOException(
          "Charts cannot be written to " + place + ". Choose a folder with --chart-dir.");
    }
    return new Charts(folder, notes);
  }

  public void write(Report report) throws IOException {
    List<Series> series =
        Measure.CUTOFFS.stream()
            .map(k -> new Series("F1@" + k, f1(report.byLength(), new Measure(Ruler.MERGED, k))))
            .toList();
    write(
        "by-length",
        new Chart("F1 by document length", WORDS, "F1", names(report.byLength()), series).lines());
  }

  public void write(Study study) throws IOException {
    Ablation ablation = study.ablation();
    String name = "ablation-" + ablation.code();
    String title = "F1@10 by " + ablation.subject();
    Chart bySet =
        new Chart(
            title,
            "",
            "F1@10",
            names(study.baseline().report().setsAndMean()),
            series(study, Report::setsAndMean));
    write(name, ablation.ordered() ? bySet.turned(ablation.subject()).lines() : bySet.bars());
    List<Summary> bands = study.baseline().report().byLength();
    if (!bands.isEmpty()) {
      List<Series> series = series(study, Report::byLength);
      write(
          name + "-by-length",
          new Chart(title + " and document length", WORDS, "F1@10", names(bands), series).lines());
    }
  }

  private static List<Series> series(Study study, Function<Report, List<Summary>> parts) {
    return study.runs().stream()
        .map(run -> new Series(run.variant().label(), f1(parts.apply(run.report()), Study.MEASURE)))
        .toList();
  }

  private static List<String> names(List<Summary> parts) {
    return parts.stream()
        .map(part -> part.name().replaceFirst("(?<=.)\\.(?i:jsonl?|csv|avro)$", ""))
        .toList();
  }

  private static List<Double> f1(List<Summary> parts, Measure measure) {
    return parts.stream().map(part -> part.at(measure).f1()).toList();
  }

  private void write(String name, String svg) throws IOException {
    notes.accept("Wrote the chart " + Files.writeString(folder.resolve(name + ".svg"), svg) + ".");
  }
}
