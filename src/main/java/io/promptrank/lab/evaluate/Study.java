package io.promptrank.lab.evaluate;

import java.util.List;

/** What an ablation found: a report for each variant, all on the same documents. */
public record Study(Ablation ablation, List<Run> runs) {
  /** The figure that variants are compared by. */
  public static final Measure MEASURE = new Measure(Ruler.PAPER, 10);

  /** One variant's figures. */
  public record Run(Ablation.Variant variant, Report report) {
    public Summary mean() {
      return Summary.mean(report.sets());
    }
  }

  /** How far a run's mean F1 is above the baseline's, and the interval of that. */
  public record Change(double f1, Bootstrap interval) {
    public static Change between(Accuracy own, Accuracy base) {
      return new Change(own.f1() - base.f1(), own.interval().minus(base.interval()));
    }
  }

  public Run baseline() {
    return runs.stream().filter(run -> run.variant().baseline()).findFirst().orElseThrow();
  }

  public Change changeOf(Run run) {
    return Change.between(run.mean().at(MEASURE), baseline().mean().at(MEASURE));
  }
}
