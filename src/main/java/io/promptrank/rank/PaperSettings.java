package io.promptrank.rank;

import io.promptrank.score.Prompt;

/**
 * The knobs of the paper's ranking.
 *
 * @param alpha the power of a phrase's length that its log-probability is divided by
 * @param gamma how little position matters in a short document
 */
public record PaperSettings(double alpha, double gamma, Prompt prompt) {
  /** The values in the paper. */
  public static final PaperSettings PUBLISHED = new PaperSettings(0.6, 1.2e8, Prompt.PAPER);

  public PaperSettings {
    if (!(alpha >= 0 && alpha <= 10)) {
      throw new IllegalArgumentException("alpha is " + alpha + "; it must be 0 to 10");
    }
    if (!(gamma >= 0 && gamma <= 1e30)) {
      throw new IllegalArgumentException("gamma is " + gamma + "; it must be 0 to 1e30");
    }
  }
}
