package io.promptrank.extract.score.query;

/**
 * The model's view of one phrase.
 *
 * @param tokens the log-probability of each scored token, given those before it
 * @param ending the log of the probability that one of the endings follows them
 */
public record Likelihood(float[] tokens, float ending) {

  /** The log-probability of the scored tokens and then an ending. */
  public double sum() {
    double sum = ending;
    for (float token : tokens) {
      sum += token;
    }
    return sum;
  }

  /** {@link #sum()} over the count of its terms to the power of {@code alpha}. */
  public double normalised(double alpha) {
    return sum() / Math.pow(tokens.length + 1, alpha);
  }
}
