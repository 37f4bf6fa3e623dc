package io.promptrank.lab.report;

import static io.promptrank.lab.report.Tables.fixed;

import io.promptrank.lab.evaluate.Bootstrap;
import io.promptrank.lab.evaluate.Measure;
import io.promptrank.lab.evaluate.Report;
import io.promptrank.lab.evaluate.Study;
import io.promptrank.lab.evaluate.Study.Run;
import io.promptrank.lab.evaluate.Summary;
import io.promptrank.lab.report.Tables.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** An ablation, for people to read: a row for each variant. */
public final class StudyTables {
  private final Tables tables = new Tables();
  private final Study study;

  private StudyTables(Study study) {
    this.study = study;
  }

  public static List<String> lines(Study study) {
    StudyTables own = new StudyTables(study);
    own.bySet();
    own.means();
    if (!study.baseline().report().byLength().isEmpty()) {
      own.byLength();
    }
    if (!study.baseline().variant().prompt().isEmpty()) {
      own.tables.add(
          "The prompts, all without the position penalty",
          study.runs().stream()
              .map(run -> run.variant().label() + "  " + run.variant().prompt())
              .toList());
    }
    return own.tables.lines();
  }

  private void bySet() {
    tables.add("F1@10 by the paper's ruler", columns(Report::sets, Summary::name), study.runs());
  }

  private void byLength() {
    tables.add(
        "F1@10 by document length in words, and the documents of each",
        columns(Report::byLength, band -> band.name() + " (" + band.documents() + ")"),
        study.runs());
  }

  private List<Column<Run>> columns(
      Function<Report, List<Summary>> parts, Function<Summary, String> heading) {
    List<Column<Run>> columns = labelled();
    List<Summary> headings = parts.apply(study.baseline().report());
    for (int i = 0; i < headings.size(); i++) {
      int part = i;
      columns.add(
          new Column<>(
              heading.apply(headings.get(part)),
              run -> fixed(parts.apply(run.report()).get(part).at(Study.MEASURE).f1(), 2)));
    }
    return columns;
  }

  private void means() {
    List<Column<Run>> columns = labelled();
    for (int k : Measure.CUTOFFS) {
      columns.add(
          new Column<>("F1@" + k, run -> fixed(run.mean().at(Study.MEASURE.ruler(), k).f1(), 2)));
    }
    columns.add(
        new Column<>(
            "change in F1@10",
            run -> run.variant().baseline() ? "baseline" : signed(study.changeOf(run).f1())));
    columns.add(
        new Column<>(
            "95%",
            run -> run.variant().baseline() ? "" : interval(study.changeOf(run).interval())));
    tables.add(
        "Mean of the sets, with " + study.baseline().mean().documents() + " documents in all",
        columns,
        study.runs());
  }

  private List<Column<Run>> labelled() {
    return new ArrayList<>(
        List.of(new Column<>(study.ablation().subject(), run -> run.variant().label())));
  }

  private static String interval(Bootstrap interval) {
    return signed(interval.low()) + " to " + signed(interval.high());
  }

  private static String signed(double value) {
    return (value > 0 ? "+" : "") + fixed(value, 2);
  }
}
