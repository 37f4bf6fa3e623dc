package io.promptrank.lab.report;

import static io.promptrank.lab.report.Tables.fixed;

import io.promptrank.lab.baseline.Comparison;
import io.promptrank.lab.baseline.Comparison.Row;
import io.promptrank.lab.evaluate.Bootstrap;
import io.promptrank.lab.evaluate.Measure;
import io.promptrank.lab.evaluate.Ruler;
import io.promptrank.lab.evaluate.Summary;
import io.promptrank.lab.report.Tables.Column;
import java.util.ArrayList;
import java.util.List;

/** A comparison of methods, for people to read. */
public final class ComparisonTable {
  private ComparisonTable() {}

  public static List<String> lines(Comparison comparison) {
    List<Summary> sets = comparison.rows().get(0).report().sets();
    List<Column<Row>> columns = new ArrayList<>(List.of(new Column<>("method", Row::method)));
    for (int k : Measure.CUTOFFS) {
      columns.add(new Column<>("F1@" + k, row -> fixed(row.mean().at(Ruler.MERGED, k).f1(), 1)));
    }
    columns.add(
        new Column<>("95% at 10", row -> range(row.mean().at(Comparison.MEASURE).interval(), "-")));
    columns.add(
        new Column<>(
            "against paper", row -> range(comparison.againstPaper(row).interval(), " to ")));
    columns.add(
        new Column<>("documents/s", row -> fixed(row.perSecond(), row.perSecond() < 1 ? 2 : 1)));
    for (int i = 0; sets.size() > 1 && i < sets.size(); i++) {
      int set = i;
      columns.add(
          new Column<>(
              sets.get(set).name(),
              row -> fixed(row.report().sets().get(set).at(Comparison.MEASURE).f1(), 1)));
    }
    Tables tables = new Tables();
    tables.add(
        "F1 by the merged ruler, on %d documents%s"
            .formatted(
                Summary.mean(sets).documents(),
                sets.size() > 1 ? ": the mean of the sets, and then F1@10 on each" : ""),
        columns,
        comparison.rows());
    return tables.lines();
  }

  private static String range(Bootstrap interval, String between) {
    return fixed(interval.low(), 1) + between + fixed(interval.high(), 1);
  }
}
