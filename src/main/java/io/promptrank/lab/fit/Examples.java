package io.promptrank.lab.fit;

import io.promptrank.extract.rank.Regression;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.lab.labels.Stems;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One document's candidates, each known to be a label or not. It holds none of the document.
 *
 * @param columns what each signal's weights are multiplied by in this document
 * @param weight how much the document counts
 */
record Examples(float[] columns, List<Example> all, double weight) {
  /** Past this many, a long document's wrong candidates are sampled. */
  private static final int MAX_WRONG = 400;

  /** {@code prior} is its logit under the weights that the fitting starts from. */
  record Example(float[] signals, List<String> edges, double prior, boolean label, double weight) {
    double loss(double logit) {
      double wrong = label ? -logit : logit;
      return weight * (Math.max(0, wrong) + Math.log1p(Math.exp(-Math.abs(wrong))));
    }

    double slope(double logit) {
      return weight * (1 / (1 + Math.exp(-logit)) - (label ? 1 : 0));
    }

    double curvature(double logit) {
      return weight / (2 + 2 * Math.cosh(logit));
    }
  }

  static Examples of(
      CandidateTable table,
      List<Evidence> evidence,
      Set<String> labels,
      Stems stems,
      Regression start) {
    float[] columns = table.columns();
    int step = 1 + evidence.size() / MAX_WRONG;
    List<Example> all = new ArrayList<>();
    for (int i = 0; i < evidence.size(); i++) {
      Evidence one = evidence.get(i);
      boolean label = labels.contains(stems.of(one.candidate().spelling()));
      // The first and the frequent are the wrong ones that are hard to tell.
      boolean always = label || i < MAX_WRONG || one.candidate().spans().size() > 3;
      if (always || i % step == 0) {
        all.add(
            new Example(
                one.signals(), one.edges(), start.logit(one, columns), label, always ? 1 : step));
      }
    }
    return new Examples(columns, all, 1);
  }

  long labels() {
    return all.stream().filter(Example::label).count();
  }
}
