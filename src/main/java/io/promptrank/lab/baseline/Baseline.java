package io.promptrank.lab.baseline;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import java.util.List;

/** A published way to rank a text's candidates. Thread-safe. */
@FunctionalInterface
interface Baseline {
  /**
   * For each candidate, a score of which higher is better, or NaN to leave it out. There is one at
   * least, and they are in order of first occurrence.
   */
  double[] score(TaggedText text, List<Candidate> candidates);
}
