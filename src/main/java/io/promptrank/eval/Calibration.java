package io.promptrank.eval;

import java.util.List;
import java.util.stream.IntStream;

/** How often a phrase of a given score is a label. For one thread at a time. */
public final class Calibration {
  /** The phrases that score at least {@code from} and below {@code to}; the last band takes 1. */
  public record Band(double from, double to, long phrases, long hits, double meanScore) {
    public double percentHits() {
      return Counts.percent(hits, phrases);
    }
  }

  private static final int BANDS = 10;

  private final long[] phrases = new long[BANDS];
  private final long[] hits = new long[BANDS];
  private final double[] scoreSums = new double[BANDS];
  private boolean inRange = true;

  public void add(Marks marks) {
    for (Marks.Verdict verdict : marks.verdicts) {
      if (verdict.score() >= 0 && verdict.score() <= 1) {
        int band = Math.min((int) (verdict.score() * BANDS), BANDS - 1);
        phrases[band]++;
        hits[band] += verdict.hit() ? 1 : 0;
        scoreSums[band] += verdict.score();
      } else {
        inRange = false;
      }
    }
  }

  /** The bands that have phrases, lowest first. None, unless every score was from 0 to 1. */
  public List<Band> bands() {
    return IntStream.range(0, BANDS)
        .filter(band -> inRange && phrases[band] > 0)
        .mapToObj(this::band)
        .toList();
  }

  private Band band(int i) {
    return new Band(
        (double) i / BANDS, (i + 1.0) / BANDS, phrases[i], hits[i], scoreSums[i] / phrases[i]);
  }
}
