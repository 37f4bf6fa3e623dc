package io.promptrank.extract.rank;

import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Signal;
import java.util.Map;

/**
 * A logistic regression from a candidate's evidence to the odds that it is a keyphrase.
 *
 * @param signals for each {@link Signal}, a weight for each of {@link Evidence#columns()}
 * @param words a weight for some of the {@linkplain Evidence#edges words at a phrase's ends}
 */
public record Regression(float[][] signals, Map<String, Float> words) {

  /** Scores every candidate, with the log of its odds. */
  public void scoreAll(CandidateTable table) {
    Attribution attribution = new Attribution(this, table);
    table.all().forEach(evidence -> evidence.score(logit(evidence), attribution::of));
  }

  /** Scores again those that have the models' signals. */
  public void rescoreShortlist(CandidateTable table) {
    Attribution attribution = new Attribution(this, table);
    for (Evidence evidence : table.all()) {
      if (evidence.hasModelSignals()) {
        double logit = logit(evidence);
        // The models judge mostly by the opening, which says nothing of a later subject.
        if (logit >= evidence.score() || evidence.candidate().lateBurst().isEmpty()) {
          evidence.score(logit, attribution::of);
        }
      }
    }
  }

  double logit(Evidence evidence) {
    float[] values = evidence.signals();
    float[] columns = evidence.columns();
    double logit = 0;
    for (int signal = 0; signal < values.length; signal++) {
      float[] weights = signals[signal];
      logit += values[signal] * (weights[0] + weights[1] * columns[1] + weights[2] * columns[2]);
    }
    for (String edge : evidence.edges()) {
      logit += words.getOrDefault(edge, 0f);
    }
    return logit;
  }
}
