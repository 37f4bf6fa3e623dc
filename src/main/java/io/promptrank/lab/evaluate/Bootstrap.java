package io.promptrank.lab.evaluate;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A 95% interval for F1, from drawing a set's documents again with replacement. */
public record Bootstrap(double[] draws) {
  private static final int DRAWS = 2000;
  private static final int IN_EACH_TAIL = DRAWS / 40;
  // Random's sequence is part of its specification, so every JVM gives the same interval.
  private static final long SEED = 1;

  static Bootstrap of(List<Counts> documents) {
    Random random = new Random(SEED);
    double[] draws = new double[DRAWS];
    for (int draw = 0; draw < DRAWS; draw++) {
      Counts drawn = Counts.NONE;
      for (int i = 0; i < documents.size(); i++) {
        drawn = drawn.plus(documents.get(random.nextInt(documents.size())));
      }
      draws[draw] = drawn.f1();
    }
    return new Bootstrap(draws);
  }

  /** For the mean of several sets, each drawn from its own documents. */
  static Bootstrap mean(List<Bootstrap> sets) {
    double[] draws = new double[DRAWS];
    Arrays.setAll(draws, i -> sets.stream().mapToDouble(s -> s.draws[i]).average().orElseThrow());
    return new Bootstrap(draws);
  }

  /**
   * For a difference on the same documents. One seed makes the same draws of them, so they pair.
   */
  Bootstrap minus(Bootstrap other) {
    double[] differences = new double[DRAWS];
    Arrays.setAll(differences, i -> draws[i] - other.draws[i]);
    return new Bootstrap(differences);
  }

  public double low() {
    return inOrder()[IN_EACH_TAIL];
  }

  public double high() {
    return inOrder()[DRAWS - 1 - IN_EACH_TAIL];
  }

  private double[] inOrder() {
    return Arrays.stream(draws).sorted().toArray();
  }
}
