package io.promptrank.extract.score;

import java.util.Comparator;
import java.util.List;

/**
 * The candidates that the language model and the sentence model see. Their time goes with the
 * number, and a longer list adds nothing to accuracy.
 */
public enum Shortlist {
  /** Where the text's signals alone choose. */
  LONG,
  /** Where the span model chooses, which it does well. */
  SHORT;

  /** On a text of no more words, the models would add nothing to the span model. */
  private static final int FEW_WORDS = 16;

  /**
   * About as far as the language model reads beside the span model. It would bury a later subject,
   * which it has not seen.
   */
  private static final int OPENING_TOKENS = 400;

  /** The most promising of some of a table's candidates, best first. */
  public List<Evidence> of(CandidateTable table, List<Evidence> candidates) {
    return candidates.stream()
        .filter(one -> this == LONG || one.candidate().first().from() <= OPENING_TOKENS)
        .sorted(Comparator.comparingDouble(Evidence::firstScore).reversed())
        .limit(size(table.text().prose().wordCount()))
        .toList();
  }

  private int size(int words) {
    return switch (this) {
      case LONG -> Math.min(60, 24 + words / 16);
      case SHORT -> words <= FEW_WORDS ? 0 : Math.min(24, 8 + words / 5);
    };
  }
}
