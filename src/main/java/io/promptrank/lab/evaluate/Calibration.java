package io.promptrank.lab.evaluate;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** How often the phrases that score at least {@code from} and below {@code to} are labels. */
public record Calibration(double from, double to, long phrases, long hits, double meanScore) {
  private static final int BANDS = 10;

  /**
   * The bands that have phrases, lowest first; the last takes 1. None, unless every score is from 0
   * to 1.
   */
  static List<Calibration> of(List<Marks> documents) {
    SortedMap<Integer, List<Marks.Verdict>> bands = new TreeMap<>();
    for (Marks.Verdict verdict : documents.stream().flatMap(m -> m.verdicts.stream()).toList()) {
      if (!(verdict.score() >= 0 && verdict.score() <= 1)) {
        return List.of();
      }
      int band = Math.min((int) (verdict.score() * BANDS), BANDS - 1);
      bands.computeIfAbsent(band, b -> new ArrayList<>()).add(verdict);
    }
    return bands.entrySet().stream().map(band -> of(band.getKey(), band.getValue())).toList();
  }

  private static Calibration of(int band, List<Marks.Verdict> all) {
    long hits = all.stream().filter(Marks.Verdict::hit).count();
    double mean = all.stream().mapToDouble(Marks.Verdict::score).average().orElseThrow();
    return new Calibration((double) band / BANDS, (band + 1.0) / BANDS, all.size(), hits, mean);
  }

  public double percentHits() {
    return Counts.percent(hits, phrases);
  }
}
