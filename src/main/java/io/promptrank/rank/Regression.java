package io.promptrank.rank;

import java.util.Map;

/**
 * A logistic regression from a candidate's evidence to the odds that it is a keyphrase.
 *
 * @param signals for each {@link Signal}, a weight for each of {@link Evidence#columns()}
 * @param words a weight for some of the {@linkplain Evidence#edges words at a phrase's ends}
 */
public record Regression(float[][] signals, Map<String, Float> words) {

  /** The log of the odds. */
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
