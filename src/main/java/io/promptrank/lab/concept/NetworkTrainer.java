package io.promptrank.lab.concept;

import com.google.common.math.Stats;
import io.promptrank.concept.Clue;
import io.promptrank.concept.Network;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Trains a {@link Network} by Adam, on standardised clues, and pulls it towards where it started.
 */
public final class NetworkTrainer {
  private static final int CLUES = Clue.COUNT_OF_ALL;
  private static final int UNITS = 12;
  private static final int BATCH = 512;
  private static final int STEPS = 3000;
  private static final double RATE = 0.015;

  /** A contender, and whether it was right. */
  public record Case(float[] clues, boolean right) {}

  private final List<Case> cases;
  private final float[] means = new float[CLUES];
  private final float[] scales = new float[CLUES];

  private NetworkTrainer(List<Case> cases) {
    this.cases = cases;
    for (int clue = 0; clue < CLUES; clue++) {
      int own = clue;
      Stats stats = Stats.of(cases.stream().mapToDouble(one -> one.clues()[own]));
      means[clue] = (float) stats.mean();
      // A clue that hardly varies here must not get a weight that is vast elsewhere.
      scales[clue] = (float) Math.max(0.05, stats.populationStandardDeviation());
    }
  }

  /**
   * Gives the same network for the same cases.
   *
   * @param start null to start from nothing
   * @param penalty how hard a weight is pulled to its start, against the loss of all the cases
   */
  public static Network train(List<Case> cases, @Nullable Network start, double penalty) {
    NetworkTrainer trainer = new NetworkTrainer(cases);
    Random random = new Random(1);
    float[][] anchor = start == null ? zeros() : trainer.standardised(start);
    float[][] weights = start == null ? trainer.random(random) : trainer.standardised(start);
    trainer.descend(weights, anchor, penalty / cases.size(), random);
    return trainer.raw(weights);
  }

  /** The sum's row, each unit's, and last the outputs. */
  private static float[][] zeros() {
    float[][] rows = new float[UNITS + 2][CLUES + 1];
    rows[UNITS + 1] = new float[UNITS];
    return rows;
  }

  private float[][] random(Random random) {
    float[][] rows = zeros();
    for (int row = 1; row < rows.length; row++) {
      for (int i = 0; i < rows[row].length; i++) {
        int clue = i;
        boolean unused =
            row <= UNITS && i < CLUES && cases.stream().allMatch(one -> one.clues()[clue] == 0);
        rows[row][i] = unused ? 0 : (float) (0.1 * random.nextGaussian());
      }
    }
    return rows;
  }

  private float[][] standardised(Network network) {
    float[][] rows = zeros();
    for (int row = 0; row <= UNITS; row++) {
      for (int clue = 0; clue < CLUES; clue++) {
        rows[row][clue] = network.rows()[row][clue] * scales[clue];
      }
      rows[row][CLUES] = Network.sum(network.rows()[row], means);
    }
    rows[UNITS + 1] = network.outputs().clone();
    return rows;
  }

  private Network raw(float[][] weights) {
    float[][] rows = new float[UNITS + 1][CLUES + 1];
    for (int row = 0; row <= UNITS; row++) {
      for (int clue = 0; clue < CLUES; clue++) {
        rows[row][clue] = weights[row][clue] / scales[clue];
      }
      rows[row][CLUES] = weights[row][CLUES] - Network.sum(rows[row], means);
    }
    return new Network(rows, weights[UNITS + 1]);
  }

  private void descend(float[][] weights, float[][] anchor, double pull, Random random) {
    float[][] momentum = zeros();
    float[][] energy = zeros();
    for (int step = 1; step <= STEPS; step++) {
      float[][] gradient = zeros();
      for (int i = 0; i < BATCH; i++) {
        accumulate(weights, cases.get(random.nextInt(cases.size())), gradient);
      }
      double rate =
          RATE
              * (1 - (step - 1.0) / STEPS)
              * Math.sqrt(1 - Math.pow(0.999, step))
              / (1 - Math.pow(0.9, step));
      for (int row = 0; row < weights.length; row++) {
        for (int i = 0; i < weights[row].length; i++) {
          double slope =
              gradient[row][i] / BATCH
                  + (i == CLUES ? 0 : pull * (weights[row][i] - anchor[row][i]));
          momentum[row][i] += (float) (0.1 * (slope - momentum[row][i]));
          energy[row][i] += (float) (0.001 * (slope * slope - energy[row][i]));
          weights[row][i] -= (float) (rate * momentum[row][i] / (Math.sqrt(energy[row][i]) + 1e-6));
        }
      }
    }
  }

  private void accumulate(float[][] weights, Case one, float[][] gradient) {
    float[] clues = new float[CLUES];
    for (int clue = 0; clue < CLUES; clue++) {
      clues[clue] = (one.clues()[clue] - means[clue]) / scales[clue];
    }
    float[] outputs = weights[UNITS + 1];
    float[] units = new float[UNITS];
    double logit = Network.sum(weights[0], clues);
    for (int unit = 0; unit < UNITS; unit++) {
      units[unit] = Network.tanh(Network.sum(weights[unit + 1], clues));
      logit += outputs[unit] * units[unit];
    }
    float error = (float) (1 / (1 + Math.exp(-logit)) - (one.right() ? 1 : 0));
    add(gradient[0], clues, error);
    for (int unit = 0; unit < UNITS; unit++) {
      gradient[UNITS + 1][unit] += error * units[unit];
      add(gradient[unit + 1], clues, error * outputs[unit] * (1 - units[unit] * units[unit]));
    }
  }

  private static void add(float[] row, float[] clues, float factor) {
    for (int clue = 0; clue < CLUES; clue++) {
      row[clue] += factor * clues[clue];
    }
    row[CLUES] += factor;
  }
}
