package io.promptrank.lab.baseline;

import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Ranking;
import io.promptrank.extract.Rankings;
import io.promptrank.extract.rank.Weights;
import io.promptrank.lab.evaluate.Evaluation;
import io.promptrank.lab.evaluate.Measure;
import io.promptrank.lab.evaluate.Report;
import io.promptrank.lab.evaluate.Ruler;
import io.promptrank.lab.evaluate.Study;
import io.promptrank.lab.evaluate.Summary;
import io.promptrank.model.runtime.WorkMetrics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Baselines and our own rankings, all on the same documents. */
public record Comparison(List<Row> rows) {
  /** The figure that methods are compared by. */
  public static final Measure MEASURE = new Measure(Ruler.MERGED, 10);

  private static final List<String> OURS = List.of(Rankings.PAPER, "spans", Rankings.DEFAULT);

  /** {@code perSecond} is in documents, without the time to load a model. */
  public record Row(String method, Report report, double perSecond) {
    public Summary mean() {
      return Summary.mean(report.sets());
    }
  }

  /** A pass for each, and one more for the settings' ranking if it is none of ours above. */
  public static Comparison of(
      Set<BaselineName> baselines, Evaluation evaluation, PipelineSettings settings)
      throws IOException, InterruptedException {
    Set<String> ours = new LinkedHashSet<>(OURS);
    String asked = settings.ranking();
    ours.add(Rankings.isName(asked) ? asked.toLowerCase(Locale.ROOT) : asked);
    for (String ranking : ours) {
      settings.withRanking(ranking).checkModel();
    }
    List<Row> rows = new ArrayList<>();
    try (BaselineRankings rankings = new BaselineRankings(settings)) {
      for (BaselineName name : baselines) {
        Ranking ranking = rankings.of(name);
        try (Pipeline pipeline =
            Pipeline.forExperiment(
                settings.forPaper(Weights.NO_MODEL, settings.paper()), models -> ranking)) {
          rows.add(timed(name.code(), evaluation, pipeline));
        }
      }
    }
    for (String ranking : ours) {
      // Without the cache of scores, which would make a second run seem quick.
      try (Pipeline pipeline = Pipeline.open(settings.withRanking(ranking), new WorkMetrics())) {
        rows.add(timed(ranking, evaluation, pipeline));
      }
    }
    return new Comparison(rows);
  }

  private static Row timed(String method, Evaluation evaluation, Pipeline pipeline)
      throws IOException, InterruptedException {
    pipeline.warm();
    long start = System.nanoTime();
    Report report = evaluation.of(method, pipeline);
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Row(method, report, Summary.mean(report.sets()).documents() / seconds);
  }

  /** How far a row's mean is above that of {@code paper}. */
  public Study.Change againstPaper(Row row) {
    Row paper =
        rows.stream().filter(one -> one.method().equals(Rankings.PAPER)).findFirst().orElseThrow();
    return Study.Change.between(row.mean().at(MEASURE), paper.mean().at(MEASURE));
  }
}
