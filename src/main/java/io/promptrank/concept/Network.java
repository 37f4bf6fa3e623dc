package io.promptrank.concept;

import io.promptrank.model.runtime.Embedder;

/**
 * A contender's clues to a probability: a weighted sum, plus one layer of units that weigh clues
 * together.
 *
 * @param rows the sum's and then each unit's: a weight for each {@link Clue}, and last a bias
 * @param outputs the weight of each unit's tanh
 */
public record Network(float[][] rows, float[] outputs) {
  public double probability(float[] clues) {
    double logit = sum(rows[0], clues);
    for (int unit = 0; unit < outputs.length; unit++) {
      logit += outputs[unit] * tanh(sum(rows[unit + 1], clues));
    }
    return 1 / (1 + Math.exp(-logit));
  }

  public static float sum(float[] row, float[] clues) {
    return Embedder.dot(clues, row) + row[clues.length];
  }

  /** Several times as quick as {@link Math#tanh}. */
  public static float tanh(float x) {
    return (float) (1 - 2 / (Math.exp(2 * x) + 1));
  }
}
