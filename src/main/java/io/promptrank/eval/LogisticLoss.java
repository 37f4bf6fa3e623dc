package io.promptrank.eval;

import io.promptrank.eval.Examples.Example;
import io.promptrank.rank.Evidence;
import io.promptrank.rank.Regression;
import io.promptrank.rank.Signal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The loss of a {@link Regression} on examples. Its parameters are the weights of the standardised
 * signals, a column at a time, and then those of the words.
 */
final class LogisticLoss {
  // The penalties on squared weights were chosen by cross-validation.
  private static final double SIGNAL_PENALTY = 30;
  private static final double WORD_PENALTY = 3;
  private static final int LEAST_DOCUMENTS_OF_WORD = 4;
  private static final double LEAST_WORD_WEIGHT = 0.05;

  /** A word is in far fewer examples than a signal; larger units let the two converge together. */
  private static final double WORD_SCALE = 15;

  private static final double TOLERANCE = 0.5;
  private static final int SIGNALS = Signal.ALL.size();
  private static final int FIRST_WORD = SIGNALS * Evidence.COLUMNS;

  private final List<Examples> documents;
  private final Map<String, Integer> words = new TreeMap<>();
  private final int[][][] wordsOf;
  private final double[] means = new double[SIGNALS];
  private final double[] scales = new double[SIGNALS];

  private LogisticLoss(List<Examples> documents) {
    this.documents = documents;
    standardise();
    Map<String, Integer> seenIn = new TreeMap<>();
    for (Examples document : documents) {
      document.all().stream()
          .flatMap(example -> example.edges().stream())
          .distinct()
          .forEach(word -> seenIn.merge(word, 1, Integer::sum));
    }
    seenIn.values().removeIf(count -> count < LEAST_DOCUMENTS_OF_WORD);
    seenIn.keySet().forEach(word -> words.put(word, FIRST_WORD + words.size()));
    wordsOf =
        documents.stream()
            .map(document -> document.all().stream().map(this::indexes).toArray(int[][]::new))
            .toArray(int[][][]::new);
  }

  static Regression minimise(List<Examples> documents) {
    LogisticLoss loss = new LogisticLoss(documents);
    return loss.regression(Lbfgs.minimise(loss::probe, FIRST_WORD + loss.words.size(), TOLERANCE));
  }

  private int[] indexes(Example example) {
    return example.edges().stream()
        .map(words::get)
        .filter(Objects::nonNull)
        .mapToInt(i -> i)
        .toArray();
  }

  /** A signal that never varies gets a scale of zero, and so no weight. */
  private void standardise() {
    List<Example> all = documents.stream().flatMap(document -> document.all().stream()).toList();
    for (int signal = 0; signal < SIGNALS; signal++) {
      double sum = 0;
      double squares = 0;
      for (Example example : all) {
        double x = example.signals()[signal];
        sum += x;
        squares += x * x;
      }
      means[signal] = sum / all.size();
      double variance = squares / all.size() - means[signal] * means[signal];
      scales[signal] = variance < 1e-9 ? 0 : 1 / Math.sqrt(variance);
    }
    means[Signal.BIAS.ordinal()] = 0;
    // A large scale all but frees the bias from the penalty.
    scales[Signal.BIAS.ordinal()] = 3;
  }

  private Lbfgs.Probe probe(double[] point) {
    double[] gradient = new double[point.length];
    double value = 0;
    for (int i = 0; i < gradient.length; i++) {
      double penalty = i < FIRST_WORD ? SIGNAL_PENALTY : WORD_PENALTY * WORD_SCALE * WORD_SCALE;
      value += penalty * point[i] * point[i] / 2;
      gradient[i] = penalty * point[i];
    }
    for (int document = 0; document < documents.size(); document++) {
      value += loss(documents.get(document), wordsOf[document], point, gradient);
    }
    return new Lbfgs.Probe(point, value, gradient);
  }

  /** One document's loss. Its gradient is added to {@code gradient}. */
  private double loss(Examples document, int[][] ownWords, double[] point, double[] gradient) {
    double value = 0;
    double[] weights = new double[SIGNALS];
    for (int i = 0; i < FIRST_WORD; i++) {
      weights[i % SIGNALS] += point[i] * document.columns()[i / SIGNALS] * scales[i % SIGNALS];
    }
    double[] slopes = new double[SIGNALS];
    for (int i = 0; i < ownWords.length; i++) {
      Example example = document.all().get(i);
      float[] signals = example.signals();
      double logit = 0;
      for (int signal = 0; signal < SIGNALS; signal++) {
        logit += weights[signal] * (signals[signal] - means[signal]);
      }
      for (int word : ownWords[i]) {
        logit += point[word] * WORD_SCALE;
      }
      double wrong = example.label() ? -logit : logit;
      value += example.weight() * (Math.max(0, wrong) + Math.log1p(Math.exp(-Math.abs(wrong))));
      double slope = example.weight() * (1 / (1 + Math.exp(-logit)) - (example.label() ? 1 : 0));
      for (int signal = 0; signal < SIGNALS; signal++) {
        slopes[signal] += slope * (signals[signal] - means[signal]);
      }
      for (int word : ownWords[i]) {
        gradient[word] += slope * WORD_SCALE;
      }
    }
    for (int i = 0; i < FIRST_WORD; i++) {
      gradient[i] += slopes[i % SIGNALS] * document.columns()[i / SIGNALS] * scales[i % SIGNALS];
    }
    return value;
  }

  /** Weights for the signals as they are, rounded for a reader. */
  private Regression regression(double[] parameters) {
    float[][] signals = new float[SIGNALS][Evidence.COLUMNS];
    for (int i = 0; i < FIRST_WORD; i++) {
      int signal = i % SIGNALS;
      double weight = parameters[i] * scales[signal];
      signals[signal][i / SIGNALS] += (float) weight;
      signals[Signal.BIAS.ordinal()][i / SIGNALS] -= (float) (weight * means[signal]);
    }
    for (float[] weights : signals) {
      for (int column = 0; column < weights.length; column++) {
        weights[column] = Math.round(weights[column] * 1000) / 1000f;
      }
    }
    Map<String, Float> kept = new HashMap<>();
    words.forEach(
        (word, index) -> kept.put(word, Math.round(parameters[index] * WORD_SCALE * 100) / 100f));
    kept.values().removeIf(weight -> Math.abs(weight) < LEAST_WORD_WEIGHT);
    return new Regression(signals, kept);
  }
}
