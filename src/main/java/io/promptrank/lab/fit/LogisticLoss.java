package io.promptrank.lab.fit;

import com.google.common.collect.Maps;
import io.promptrank.extract.rank.Regression;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Signal;
import io.promptrank.lab.fit.Examples.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The loss of a {@link Regression} on examples. Its parameters are the weights of the standardised
 * signals, a column at a time, then those of the words, and last a factor for the weights that it
 * starts from.
 */
final class LogisticLoss {

  private static final int LEAST_DOCUMENTS_OF_WORD = 4;
  private static final double LEAST_WORD_WEIGHT = 0.05;

  /** A word is in far fewer examples than a signal; larger units let the two converge together. */
  private static final double WORD_SCALE = 15;

  private static final double TOLERANCE = 0.5;
  private static final int NEWTON_STEPS = 6;

  /** On the change to the factor of the weights that it starts from. */
  private static final double START_PENALTY = 10;

  private static final int SIGNALS = Signal.ALL.size();
  private static final int FIRST_WORD = SIGNALS * Evidence.COLUMNS;

  private final List<Examples> documents;
  private final Penalties penalties;
  private final Map<String, Integer> words = new TreeMap<>();
  private final int[][][] wordsOf;
  private final double[] means = new double[SIGNALS];
  private final double[] scales = new double[SIGNALS];

  /** The penalty on each parameter. */
  private final double[] strengths;

  private LogisticLoss(List<Examples> documents, Penalties penalties) {
    this.penalties = penalties;
    this.documents = documents;
    standardise();
    Map<String, Integer> seenIn = new TreeMap<>();
    for (Examples document : documents) {
      document.all().stream()
          .flatMap(example -> example.edges().stream())
          .distinct()
          .forEach(word -> seenIn.merge(word, 1, Integer::sum));
    }
    seenIn
        .values()
        .removeIf(count -> count < LEAST_DOCUMENTS_OF_WORD || penalties.words() == Penalties.FIXED);
    seenIn.keySet().forEach(word -> words.put(word, FIRST_WORD + words.size()));
    wordsOf =
        documents.stream()
            .map(document -> document.all().stream().map(this::indexes).toArray(int[][]::new))
            .toArray(int[][][]::new);
    strengths = new double[FIRST_WORD + words.size() + 1];
    Arrays.setAll(
        strengths,
        i ->
            i < FIRST_WORD
                ? penalties.signals().applyAsDouble(Signal.ALL.get(i % SIGNALS), i / SIGNALS)
                : penalties.words() * WORD_SCALE * WORD_SCALE);
    strengths[strengths.length - 1] = START_PENALTY;
  }

  /** The examples have their logits under {@code start}. */
  static Regression minimise(List<Examples> documents, Penalties penalties, Regression start) {
    LogisticLoss loss = new LogisticLoss(documents, penalties);
    double[] best = Lbfgs.minimise(loss::probe, loss.strengths.length, TOLERANCE);
    return rounded(
        loss.regression(penalties.offsets() > 0 ? loss.calibrated(best) : best)
            .plus(1 + best[best.length - 1], start));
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
      if (strengths[i] != Penalties.FIXED) {
        value += strengths[i] * point[i] * point[i] / 2;
        gradient[i] = strengths[i] * point[i];
      }
    }
    for (int document = 0; document < documents.size(); document++) {
      value += loss(documents.get(document), wordsOf[document], point, gradient);
    }
    Arrays.setAll(gradient, i -> strengths[i] == Penalties.FIXED ? 0 : gradient[i]);
    return new Lbfgs.Probe(point, value, gradient);
  }

  private double[] logits(Examples document, int[][] ownWords, double[] point) {
    double[] weights = new double[SIGNALS];
    for (int i = 0; i < FIRST_WORD; i++) {
      weights[i % SIGNALS] += point[i] * document.columns()[i / SIGNALS] * scales[i % SIGNALS];
    }
    double[] logits = new double[ownWords.length];
    for (int i = 0; i < logits.length; i++) {
      float[] signals = document.all().get(i).signals();
      logits[i] = (1 + point[point.length - 1]) * document.all().get(i).prior();
      for (int signal = 0; signal < SIGNALS; signal++) {
        logits[i] += weights[signal] * (signals[signal] - means[signal]);
      }
      for (int word : ownWords[i]) {
        logits[i] += point[word] * WORD_SCALE;
      }
    }
    return logits;
  }

  /** One document's loss. Its gradient is added to {@code gradient}. */
  private double loss(Examples document, int[][] ownWords, double[] point, double[] gradient) {
    double[] logits = logits(document, ownWords, point);
    double offset = penalties.offsets() > 0 ? bestOffset(document, logits) : 0;
    double value = penalties.offsets() * offset * offset / 2;
    double[] slopes = new double[SIGNALS];
    for (int i = 0; i < logits.length; i++) {
      Example example = document.all().get(i);
      value += example.loss(logits[i] + offset);
      double slope = document.weight() * example.slope(logits[i] + offset);
      gradient[gradient.length - 1] += slope * example.prior();
      for (int signal = 0; signal < SIGNALS; signal++) {
        slopes[signal] += slope * (example.signals()[signal] - means[signal]);
      }
      for (int word : ownWords[i]) {
        gradient[word] += slope * WORD_SCALE;
      }
    }
    for (int i = 0; i < FIRST_WORD; i++) {
      gradient[i] += slopes[i % SIGNALS] * document.columns()[i / SIGNALS] * scales[i % SIGNALS];
    }
    return document.weight() * value;
  }

  private double bestOffset(Examples document, double[] logits) {
    double offset = 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      double slope = penalties.offsets() * offset;
      double curvature = penalties.offsets();
      for (int i = 0; i < logits.length; i++) {
        slope += document.all().get(i).slope(logits[i] + offset);
        curvature += document.all().get(i).curvature(logits[i] + offset);
      }
      offset -= Math.max(-1, Math.min(1, slope / curvature));
    }
    return offset;
  }

  /** A new document has no offset, so the biases are fitted again without any. */
  private double[] calibrated(double[] point) {
    List<double[]> logits = new ArrayList<>();
    for (int document = 0; document < documents.size(); document++) {
      logits.add(logits(documents.get(document), wordsOf[document], point));
    }
    int bias = Signal.BIAS.ordinal();
    int columns =
        (int)
            IntStream.range(0, Evidence.COLUMNS)
                .filter(column -> strengths[column * SIGNALS + bias] != Penalties.FIXED)
                .count();
    double[] shifts = Lbfgs.minimise(at -> shifted(logits, at), columns, TOLERANCE);
    for (int column = 0; column < shifts.length; column++) {
      point[column * SIGNALS + bias] += shifts[column] / scales[bias];
    }
    return point;
  }

  private Lbfgs.Probe shifted(List<double[]> logits, double[] shifts) {
    double value = 0;
    double[] gradient = new double[shifts.length];
    for (int column = 0; column < shifts.length; column++) {
      value += penalties.offsets() * shifts[column] * shifts[column] / 2;
      gradient[column] = penalties.offsets() * shifts[column];
    }
    for (int document = 0; document < documents.size(); document++) {
      float[] columns = documents.get(document).columns();
      double shift =
          IntStream.range(0, shifts.length).mapToDouble(c -> shifts[c] * columns[c]).sum();
      for (int i = 0; i < logits.get(document).length; i++) {
        Example example = documents.get(document).all().get(i);
        double logit = logits.get(document)[i] + shift;
        value += documents.get(document).weight() * example.loss(logit);
        for (int column = 0; column < shifts.length; column++) {
          gradient[column] +=
              documents.get(document).weight() * example.slope(logit) * columns[column];
        }
      }
    }
    return new Lbfgs.Probe(shifts, value, gradient);
  }

  /** Weights for the signals as they are. */
  private Regression regression(double[] parameters) {
    float[][] signals = new float[SIGNALS][Evidence.COLUMNS];
    for (int i = 0; i < FIRST_WORD; i++) {
      int signal = i % SIGNALS;
      double weight = parameters[i] * scales[signal];
      signals[signal][i / SIGNALS] += (float) weight;
      signals[Signal.BIAS.ordinal()][i / SIGNALS] -= (float) (weight * means[signal]);
    }
    return new Regression(
        signals, Maps.transformValues(words, index -> (float) (parameters[index] * WORD_SCALE)));
  }

  /** For a reader. */
  private static Regression rounded(Regression exact) {
    for (float[] weights : exact.signals()) {
      for (int column = 0; column < weights.length; column++) {
        weights[column] = Math.round(weights[column] * 1000) / 1000f;
      }
    }
    Map<String, Float> kept =
        new HashMap<>(
            Maps.transformValues(exact.words(), weight -> Math.round(weight * 100) / 100f));
    kept.values().removeIf(weight -> Math.abs(weight) < LEAST_WORD_WEIGHT);
    return new Regression(exact.signals(), kept);
  }
}
