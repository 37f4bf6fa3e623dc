package io.promptrank.eval;

import io.promptrank.eval.Examples.Example;
import io.promptrank.rank.Evidence;
import io.promptrank.rank.Regression;
import io.promptrank.rank.Signal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import opennlp.tools.ml.maxent.quasinewton.Function;
import opennlp.tools.ml.maxent.quasinewton.QNMinimizer;

/**
 * The loss of a {@link Regression} on examples. Its parameters are the weights of the standardised
 * signals, a column at a time, and then those of the words.
 */
final class LogisticLoss implements Function {
  // The penalties on squared weights were chosen by cross-validation.
  private static double SIGNAL_PENALTY = Double.parseDouble(System.getProperty("l2", "30"));
  private static double WORD_PENALTY = Double.parseDouble(System.getProperty("wl2", "3"));
  private static final int LEAST_DOCUMENTS_OF_WORD = 4;
  private static double LEAST_WORD_WEIGHT = Double.parseDouble(System.getProperty("lw", "0.1"));
  private static final int MAX_STEPS = 400;
  private static final int SIGNALS = Signal.ALL.size();
  private static final int FIRST_WORD = SIGNALS * Evidence.COLUMNS;

  private final List<Examples> documents;
  private final Map<String, Integer> words = new TreeMap<>();
  private final int[][][] wordsOf;
  private final double[] means = new double[SIGNALS];
  private final double[] scales = new double[SIGNALS];
  private final double[] gradient;
  private double[] point = {};
  private double value;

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
    gradient = new double[FIRST_WORD + words.size()];
  }

  static Regression minimise(List<Examples> documents) {
    LogisticLoss loss = new LogisticLoss(documents);
    return loss.regression(new QNMinimizer(0, 0, MAX_STEPS).minimize(loss));
  }

  private int[] indexes(Example example) {
    return example.edges().stream().map(words::get).filter(Objects::nonNull).mapToInt(i -> i).toArray();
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
      if (System.getProperty("off", "").contains("," + Signal.ALL.get(signal).code() + ",")) scales[signal] = 0;
    }
    means[Signal.BIAS.ordinal()] = 0;
    // A large scale all but frees the bias from the penalty.
    scales[Signal.BIAS.ordinal()] = 3;
  }

  @Override
  public int getDimension() {
    return gradient.length;
  }

  @Override
  public double valueAt(double[] parameters) {
    evaluate(parameters);
    return value;
  }

  @Override
  public double[] gradientAt(double[] parameters) {
    evaluate(parameters);
    return gradient;
  }

  private void evaluate(double[] parameters) {
    if (Arrays.equals(parameters, point)) {
      return;
    }
    point = parameters.clone();
    value = 0;
    for (int i = 0; i < gradient.length; i++) {
      double penalty = i < FIRST_WORD ? SIGNAL_PENALTY : WORD_PENALTY;
      value += penalty * point[i] * point[i] / 2;
      gradient[i] = penalty * point[i];
    }
    for (int document = 0; document < documents.size(); document++) {
      add(documents.get(document), wordsOf[document]);
    }
  }

  private void add(Examples document, int[][] ownWords) {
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
        logit += point[word];
      }
      double wrong = example.label() ? -logit : logit;
      value += example.weight() * (Math.max(0, wrong) + Math.log1p(Math.exp(-Math.abs(wrong))));
      double slope = example.weight() * (1 / (1 + Math.exp(-logit)) - (example.label() ? 1 : 0));
      for (int signal = 0; signal < SIGNALS; signal++) {
        slopes[signal] += slope * (signals[signal] - means[signal]);
      }
      for (int word : ownWords[i]) {
        gradient[word] += slope;
      }
    }
    for (int i = 0; i < FIRST_WORD; i++) {
      gradient[i] += slopes[i % SIGNALS] * document.columns()[i / SIGNALS] * scales[i % SIGNALS];
    }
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
    words.forEach((word, index) -> kept.put(word, Math.round(parameters[index] * 100) / 100f));
    kept.values().removeIf(weight -> Math.abs(weight) < LEAST_WORD_WEIGHT);
    return new Regression(signals, kept);
  }
}
