package io.promptrank.extract.rank;

import io.promptrank.document.Warning;
import io.promptrank.extract.score.Breakdown;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Factor;
import io.promptrank.extract.score.Scorer;
import io.promptrank.extract.score.query.Likelihood;
import io.promptrank.extract.score.query.PromptQuery;
import io.promptrank.extract.text.Prose;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * PromptRank as its authors' program has it (Kong et al., ACL 2023): a phrase's likelihood under
 * the prompt, times a penalty for coming late in a long document.
 */
public record PaperScorer(PromptQuery query, PaperSettings settings) implements Scorer {
  public static final int MAX_WORDS = 512;

  /** Scores are negative, so this raises one. */
  private static final double BOOST = 0.5;

  /** A phrase that is past the decoder's budget gets no score. */
  @Override
  public void score(CandidateTable table) {
    Prose opening = table.text().prose();
    List<String> phrases = table.contenders().stream().map(PaperScorer::phrase).distinct().toList();
    Map<String, Likelihood> likelihoods = query.score(opening.text(), phrases);
    for (Evidence evidence : table.contenders()) {
      Likelihood likelihood = likelihoods.get(phrase(evidence));
      if (likelihood == null) {
        table.warn(Warning.TRUNCATED);
        continue;
      }
      double penalty = positionPenalty(evidence.candidate().first().from(), opening.wordCount());
      double boost = evidence.isBoosted() ? BOOST : 1;
      evidence.score(
          penalty * likelihood.normalised(settings.alpha()) * boost,
          scored -> breakdown(likelihood, penalty).with(Factor.BOOST, boost));
    }
  }

  /** The units differ, as in the paper's program: the position counts punctuation too. */
  private double positionPenalty(int position, double words) {
    return position / words + settings.gamma() / Math.pow(words, 3);
  }

  private Breakdown breakdown(Likelihood likelihood, double penalty) {
    double length = Math.pow(likelihood.tokens().length + 1, -settings.alpha());
    return new Breakdown(
        Breakdown.Rule.PRODUCT,
        List.of(
            new Breakdown.Part(Factor.LOG_PROBABILITY, likelihood.sum()),
            new Breakdown.Part(Factor.LENGTH, length),
            new Breakdown.Part(Factor.POSITION_PENALTY, penalty)));
  }

  private static String phrase(Evidence evidence) {
    return evidence.candidate().firstSpelling().toLowerCase(Locale.ROOT);
  }
}
