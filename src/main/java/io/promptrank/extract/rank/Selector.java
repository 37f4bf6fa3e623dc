package io.promptrank.extract.rank;

import io.promptrank.document.Kind;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.score.Breakdown;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The last stage of a ranking: which scored contenders are keyphrases, in what order. Thread-safe.
 */
@FunctionalInterface
public interface Selector {
  /** A chosen phrase, its final score, and how that came about. */
  record Pick(Evidence evidence, double score, Supplier<Breakdown> breakdown) {
    public Candidate candidate() {
      return evidence.candidate();
    }
  }

  /** By falling score, and nothing else. */
  Selector BEST_FIRST =
      (table, count) ->
          table.contenders().stream()
              .filter(Evidence::isScored)
              .sorted(Comparator.<Evidence>comparingDouble(Evidence::score).reversed())
              .limit(count)
              .map(evidence -> new Pick(evidence, evidence.score(), evidence::breakdown))
              .toList();

  /**
   * The same picks, less those of other kinds. They still push down the phrases that overlap them.
   */
  default Selector keeping(Set<Kind> kinds) {
    return kinds.size() == Kind.values().length
        ? this
        : (table, count) ->
            select(table, Integer.MAX_VALUE).stream()
                .filter(pick -> kinds.contains(pick.evidence().kind()))
                .limit(count)
                .toList();
  }

  /** At most {@code count}, best first. A larger count gives the same ones, and then more. */
  List<Pick> select(CandidateTable table, int count);
}
