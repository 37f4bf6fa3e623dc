package io.promptrank.extract.rank;

import io.promptrank.extract.score.Breakdown;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Factor;
import io.promptrank.extract.score.Shortlist;
import io.promptrank.extract.score.Signal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Splits a regression's logit among the {@link Factor}s, each counted from its mean in the text's
 * own shortlist. A raw term would mislead: a log-probability is negative for the best phrase too.
 */
final class Attribution {
  /** A regression with one factor's weights alone, and its mean logit among the peers. */
  private record Share(Factor factor, Regression weights, double mean) {}

  private final Regression regression;
  private final Regression tagger;
  private final CandidateTable table;
  private List<Share> shares = List.of();
  private float[] columns = {};

  /** {@code tagger} made the signal {@link Signal#TAGGER_SCORE}, which is split in its turn. */
  Attribution(Regression regression, Regression tagger, CandidateTable table) {
    this.regression = regression;
    this.tagger = tagger;
    this.table = table;
  }

  Breakdown of(Evidence evidence) {
    if (shares.isEmpty()) {
      columns = table.columns();
      shares = split(Shortlist.LONG.of(table, table.found()));
    }
    double baseline = 0;
    List<Breakdown.Part> parts = new ArrayList<>();
    for (Share share : shares) {
      double own = share.weights().logit(evidence, columns);
      if (share.factor() == Factor.BASELINE) {
        baseline += own;
      } else if (own != 0 || share.mean() != 0) {
        baseline += share.mean();
        parts.add(new Breakdown.Part(share.factor(), own - share.mean()));
      }
    }
    parts.add(0, new Breakdown.Part(Factor.BASELINE, baseline));
    return new Breakdown(Breakdown.Rule.LOG_ODDS, List.copyOf(parts));
  }

  private List<Share> split(List<Evidence> peers) {
    int taggerScore = Signal.TAGGER_SCORE.ordinal();
    Regression whole = regression.plus(regression.weight(taggerScore, columns), tagger);
    Arrays.fill(whole.signals()[taggerScore], 0);
    Map<Factor, float[][]> weights = new EnumMap<>(Factor.class);
    for (Signal signal : Signal.ALL) {
      float[][] own =
          weights.computeIfAbsent(
              signal.factor(), factor -> new float[Signal.ALL.size()][Evidence.COLUMNS]);
      own[signal.ordinal()] = whole.signals()[signal.ordinal()];
    }
    List<Share> split = new ArrayList<>();
    weights.forEach(
        (factor, signals) -> {
          Regression part =
              new Regression(signals, factor == Factor.SHAPE ? whole.words() : Map.of());
          split.add(
              new Share(
                  factor,
                  part,
                  peers.stream()
                      .mapToDouble(peer -> part.logit(peer, columns))
                      .average()
                      .orElse(0)));
        });
    return split;
  }
}
