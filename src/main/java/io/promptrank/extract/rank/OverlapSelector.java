package io.promptrank.extract.rank;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.score.Breakdown;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Factor;
import io.promptrank.extract.score.Signal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Picks phrases best first, pushes down those that overlap earlier picks, and turns their logits
 * into probabilities.
 */
public final class OverlapSelector implements Selector {
  /** Multiplies a boost phrase's odds by about seven. */
  private static final double BOOST = 2;

  /** Headlines are clauses far more often than the titles that weights are fitted on. */
  private static final double CLAUSE = 1.5;

  /** No tuning set has footers, so this is not fitted. */
  private static final double FOOTER = 2;

  private static final double OVERLAP = 0.5;

  /** For what never stands alone and always overlaps a pick: "acid bacteria". */
  private static final double PIECE = 1.5;

  /** {@code now} is the logit less the overlap, which only ever grows. */
  private record Offer(Evidence evidence, double logit, int order, double now) {
    Breakdown breakdown() {
      return evidence
          .breakdown()
          .with(Factor.CLAUSE, -clause(evidence))
          .with(Factor.SECOND_LANGUAGE, -footer(evidence))
          .with(Factor.OVERLAP, now - logit)
          .with(Factor.BOOST, boost(evidence));
    }
  }

  @Override
  public List<Pick> select(CandidateTable table, int count) {
    PriorityQueue<Offer> offers =
        new PriorityQueue<>(
            Comparator.comparingDouble(Offer::now).reversed().thenComparingInt(Offer::order));
    for (Evidence evidence : table.contenders()) {
      double logit = evidence.score() + boost(evidence) - clause(evidence) - footer(evidence);
      offers.add(new Offer(evidence, logit, offers.size(), logit));
    }
    BitSet taken = new BitSet();
    List<Pick> picks = new ArrayList<>();
    while (picks.size() < count && !offers.isEmpty()) {
      Offer offer = offers.remove();
      Candidate candidate = offer.evidence().candidate();
      double share = overlap(candidate.spans(), taken);
      // A phrase that the user named is never pushed down or left out as a part of another.
      boolean covered = share == 1 && !offer.evidence().isNamed();
      double now =
          offer.logit() - OVERLAP * share - (covered && !candidate.isEverWhole() ? PIECE : 0);
      if (now < offer.now()) {
        offers.add(new Offer(offer.evidence(), offer.logit(), offer.order(), now));
      } else if (!covered || !candidate.isFragment()) {
        candidate.spans().forEach(span -> taken.set(span.from(), span.to()));
        picks.add(new Pick(offer.evidence(), 1 / (1 + Math.exp(-now)), offer::breakdown));
      }
    }
    return picks;
  }

  private static double overlap(List<Span> spans, BitSet taken) {
    long touched = spans.stream().filter(s -> !taken.get(s.from(), s.to()).isEmpty()).count();
    return (double) touched / spans.size();
  }

  private static double boost(Evidence evidence) {
    return evidence.isBoosted() ? BOOST : 0;
  }

  private static double clause(Evidence evidence) {
    return evidence.candidate().isClause() ? CLAUSE : 0;
  }

  private static double footer(Evidence evidence) {
    return FOOTER * evidence.signals()[Signal.ONLY_IN_ENGLISH.ordinal()];
  }
}
