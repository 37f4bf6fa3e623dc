package io.promptrank.cli;

import static io.promptrank.eval.Measure.CUTOFFS;
import static java.util.stream.Collectors.joining;

import io.promptrank.document.Extraction.Provenance;
import io.promptrank.eval.Accuracy;
import io.promptrank.eval.Calibration;
import io.promptrank.eval.Report;
import io.promptrank.eval.Ruler;
import io.promptrank.eval.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** An evaluation, for people to read. */
final class ReportTables {
  private record Column<T>(String heading, Function<T, String> cell) {}

  private final List<String> lines = new ArrayList<>();
  private final List<Summary> rows;

  private ReportTables(List<Summary> sets) {
    rows = new ArrayList<>(sets);
    if (sets.size() > 1) {
      rows.add(Summary.mean(sets));
    }
  }

  static List<String> lines(Report report) {
    ReportTables tables = new ReportTables(report.sets());
    Provenance by = report.extractor();
    tables.data(
        by == null
            ? "Given predictions"
            : "Ranking %s, model %s, settings %s"
                .formatted(by.ranking(), by.model(), by.settings()));
    tables.f1(Ruler.PAPER, "F1 by the paper's ruler: a singular and its plural may both hit");
    tables.f1(Ruler.MERGED, "F1 by the merged ruler: one phrase for each stem");
    tables.precisionAndRecall(Ruler.PAPER, "Precision and recall by the paper's ruler");
    tables.precisionAndRecall(Ruler.MERGED, "Precision and recall by the merged ruler");
    if (!report.calibration().isEmpty()) {
      tables.calibration(report.calibration());
    }
    return tables.lines;
  }

  private void data(String title) {
    List<Column<Summary>> columns = named();
    columns.add(new Column<>("documents", s -> String.valueOf(s.documents())));
    columns.add(new Column<>("labels", s -> String.valueOf(s.labels())));
    if (rows.get(0).amongCandidates().isPresent()) {
      columns.add(
          new Column<>("among candidates", s -> fixed(s.amongCandidates().orElseThrow(), 1) + "%"));
    }
    table(title, columns, rows);
  }

  private void f1(Ruler ruler, String title) {
    List<Column<Summary>> columns = named();
    for (int k : CUTOFFS) {
      columns.add(new Column<>("F1@" + k, s -> fixed(s.at(ruler, k).f1(), 2)));
      columns.add(new Column<>("95%", s -> interval(s.at(ruler, k))));
    }
    if (ruler == Ruler.PAPER && rows.stream().anyMatch(s -> !s.published().isEmpty())) {
      columns.add(
          new Column<>(
              "published",
              s -> s.published().stream().map(f1 -> fixed(f1, 2)).collect(joining(" "))));
    }
    table(title, columns, rows);
  }

  private void precisionAndRecall(Ruler ruler, String title) {
    List<Column<Summary>> columns = named();
    for (int k : CUTOFFS) {
      columns.add(new Column<>("P@" + k, s -> fixed(s.at(ruler, k).precision(), 2)));
      columns.add(new Column<>("R@" + k, s -> fixed(s.at(ruler, k).recall(), 2)));
    }
    table(title, columns, rows);
  }

  private void calibration(List<Calibration.Band> bands) {
    List<Column<Calibration.Band>> columns =
        List.of(
            new Column<>("score", b -> fixed(b.from(), 1) + "-" + fixed(b.to(), 1)),
            new Column<>("phrases", b -> String.valueOf(b.phrases())),
            new Column<>("mean score", b -> fixed(b.meanScore(), 2)),
            new Column<>("labels", b -> fixed(b.percentHits(), 1) + "%"));
    table("How often a phrase of a given score is a label", columns, bands);
  }

  private static List<Column<Summary>> named() {
    return new ArrayList<>(List.of(new Column<>("data", Summary::name)));
  }

  private <T> void table(String title, List<Column<T>> columns, List<T> items) {
    List<List<String>> cells = new ArrayList<>();
    cells.add(columns.stream().map(Column::heading).toList());
    items.forEach(item -> cells.add(columns.stream().map(c -> c.cell().apply(item)).toList()));
    if (!lines.isEmpty()) {
      lines.add("");
    }
    lines.add(title);
    Columns.lines(cells).forEach(line -> lines.add("  " + line));
  }

  private static String interval(Accuracy accuracy) {
    return fixed(accuracy.interval().low(), 1) + "-" + fixed(accuracy.interval().high(), 1);
  }

  private static String fixed(double value, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }
}
