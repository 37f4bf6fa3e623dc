package io.promptrank.rank;

import java.util.List;

/**
 * A ranking's work on one document, for measuring it.
 *
 * @param ranked at most {@code top_k} phrases, by falling score
 * @param candidates all the phrases that it chose from
 */
public record Inspection(List<Scored> ranked, List<String> candidates) {
  /** A phrase as the document spells it. */
  public record Scored(String phrase, double score) {}
}
