package io.promptrank.extract.rank;

import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.LateBurst;
import io.promptrank.extract.score.Signal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * A logistic regression from a candidate's evidence to the odds that it is a keyphrase.
 *
 * @param signals for each {@link Signal}, a weight for each of {@link CandidateTable#columns()}
 * @param words a weight for some of the {@linkplain Evidence#edges words at a phrase's ends}
 */
public record Regression(float[][] signals, Map<String, Float> words) {
  public static Regression zero() {
    return new Regression(new float[Signal.ALL.size()][Evidence.COLUMNS], Map.of());
  }

  /** Scores every candidate, with the log of its odds. */
  public void scoreAll(CandidateTable table) {
    score(table, zero(), (evidence, logit) -> true);
  }

  /** Scores again those that have the models' signals. */
  public void rescoreShortlist(CandidateTable table) {
    // The models judge mostly by the opening, which says nothing of a later subject.
    score(
        table,
        zero(),
        (evidence, logit) ->
            evidence.hasModelSignals()
                && (logit >= evidence.score() || LateBurst.of(evidence.candidate()).isEmpty()));
  }

  /**
   * Scores the {@code chosen}, with their logits under {@code tagger} as the signal {@link
   * Signal#TAGGER_SCORE}.
   */
  public void scoreWith(Regression tagger, CandidateTable table, Predicate<Evidence> chosen) {
    float[] columns = table.columns();
    table.all().stream()
        .filter(chosen)
        .forEach(evidence -> evidence.set(Signal.TAGGER_SCORE, tagger.logit(evidence, columns)));
    score(table, tagger, (evidence, logit) -> chosen.test(evidence));
  }

  private void score(
      CandidateTable table, Regression tagger, BiPredicate<Evidence, Double> chosen) {
    float[] columns = table.columns();
    Attribution attribution = new Attribution(this, tagger, table);
    for (Evidence evidence : table.all()) {
      double logit = logit(evidence, columns);
      if (chosen.test(evidence, logit)) {
        evidence.score(logit, attribution::of);
      }
    }
  }

  public double logit(Evidence evidence, float[] columns) {
    float[] values = evidence.signals();
    double logit = 0;
    for (int signal = 0; signal < values.length; signal++) {
      logit += values[signal] * weight(signal, columns);
    }
    for (String edge : words.isEmpty() ? List.<String>of() : evidence.edges()) {
      logit += words.getOrDefault(edge, 0f);
    }
    return logit;
  }

  float weight(int signal, float[] columns) {
    float[] weights = signals[signal];
    return weights[0] + weights[1] * columns[1] + weights[2] * columns[2] + weights[3] * columns[3];
  }

  /** These weights, and so many times another's. */
  public Regression plus(double times, Regression other) {
    float[][] sum = zero().signals();
    for (int signal = 0; signal < sum.length; signal++) {
      for (int column = 0; column < Evidence.COLUMNS; column++) {
        sum[signal][column] =
            (float) (signals[signal][column] + times * other.signals[signal][column]);
      }
    }
    Map<String, Float> both = new HashMap<>(words);
    other.words.forEach((word, weight) -> both.merge(word, (float) (times * weight), Float::sum));
    return new Regression(sum, both);
  }
}
