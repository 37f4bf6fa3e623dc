package io.promptrank.extract.score;

/**
 * The middle stage of a ranking. Scorers take turns on a document's candidates: each may add
 * signals, and may set scores from what earlier ones found. Thread-safe.
 */
@FunctionalInterface
public interface Scorer {
  void score(CandidateTable table);
}
