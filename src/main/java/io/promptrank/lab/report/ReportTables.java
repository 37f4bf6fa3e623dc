package io.promptrank.lab.report;

import static io.promptrank.lab.evaluate.Measure.CUTOFFS;
import static io.promptrank.lab.report.Tables.fixed;
import static java.util.stream.Collectors.joining;

import io.promptrank.document.Extraction.Provenance;
import io.promptrank.lab.evaluate.Accuracy;
import io.promptrank.lab.evaluate.Calibration;
import io.promptrank.lab.evaluate.Report;
import io.promptrank.lab.evaluate.Ruler;
import io.promptrank.lab.evaluate.Summary;
import io.promptrank.lab.report.Tables.Column;
import java.util.ArrayList;
import java.util.List;

/** An evaluation, for people to read. */
public final class ReportTables {

  private final Tables tables = new Tables();
  private final List<Summary> rows;

  private ReportTables(List<Summary> rows) {
    this.rows = rows;
  }

  public static List<String> lines(Report report) {
    ReportTables own = new ReportTables(report.setsAndMean());
    Provenance by = report.extractor();
    own.data(
        by == null
            ? "Given predictions"
            : "Ranking %s, model %s, settings %s"
                .formatted(by.ranking(), by.model(), by.settings()));
    own.f1(Ruler.PAPER, "F1 by the paper's ruler: a singular and its plural may both hit");
    own.f1(Ruler.MERGED, "F1 by the merged ruler: one phrase for each stem");
    own.precisionAndRecall(Ruler.PAPER, "Precision and recall by the paper's ruler");
    own.precisionAndRecall(Ruler.MERGED, "Precision and recall by the merged ruler");
    if (!report.byLength().isEmpty()) {
      own.byLength(report.byLength());
    }
    if (!report.calibration().isEmpty()) {
      own.calibration(report.calibration());
    }
    return own.tables.lines();
  }

  private void data(String title) {
    List<Column<Summary>> columns = named();
    columns.add(new Column<>("documents", s -> String.valueOf(s.documents())));
    columns.add(new Column<>("labels", s -> String.valueOf(s.labels())));
    if (rows.get(0).amongCandidates().isPresent()) {
      columns.add(
          new Column<>("among candidates", s -> fixed(s.amongCandidates().orElseThrow(), 1) + "%"));
    }
    tables.add(title, columns, rows);
  }

  private void byLength(List<Summary> bands) {
    List<Column<Summary>> columns = new ArrayList<>();
    columns.add(new Column<>("words", Summary::name));
    columns.add(new Column<>("documents", s -> String.valueOf(s.documents())));
    columns.addAll(f1Columns(Ruler.MERGED));
    tables.add("F1 by document length, by the merged ruler", columns, bands);
  }

  private static List<Column<Summary>> f1Columns(Ruler ruler) {
    List<Column<Summary>> columns = new ArrayList<>();
    for (int k : CUTOFFS) {
      columns.add(new Column<>("F1@" + k, s -> fixed(s.at(ruler, k).f1(), 2)));
      columns.add(new Column<>("95%", s -> interval(s.at(ruler, k))));
    }
    return columns;
  }

  private void f1(Ruler ruler, String title) {
    List<Column<Summary>> columns = named();
    columns.addAll(f1Columns(ruler));
    if (ruler == Ruler.PAPER && rows.stream().anyMatch(s -> !s.published().isEmpty())) {
      columns.add(
          new Column<>(
              "published",
              s -> s.published().stream().map(f1 -> fixed(f1, 2)).collect(joining(" "))));
    }
    tables.add(title, columns, rows);
  }

  private void precisionAndRecall(Ruler ruler, String title) {
    List<Column<Summary>> columns = named();
    for (int k : CUTOFFS) {
      columns.add(new Column<>("P@" + k, s -> fixed(s.at(ruler, k).precision(), 2)));
      columns.add(new Column<>("R@" + k, s -> fixed(s.at(ruler, k).recall(), 2)));
    }
    tables.add(title, columns, rows);
  }

  private void calibration(List<Calibration> bands) {
    List<Column<Calibration>> columns =
        List.of(
            new Column<>("score", b -> fixed(b.from(), 1) + "-" + fixed(b.to(), 1)),
            new Column<>("phrases", b -> String.valueOf(b.phrases())),
            new Column<>("mean score", b -> fixed(b.meanScore(), 2)),
            new Column<>("labels", b -> fixed(b.percentHits(), 1) + "%"));
    tables.add("How often a phrase of a given score is a label", columns, bands);
  }

  private static List<Column<Summary>> named() {
    return new ArrayList<>(List.of(new Column<>("data", Summary::name)));
  }

  private static String interval(Accuracy accuracy) {
    return fixed(accuracy.interval().low(), 1) + "-" + fixed(accuracy.interval().high(), 1);
  }
}
