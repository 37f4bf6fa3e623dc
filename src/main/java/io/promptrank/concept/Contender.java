package io.promptrank.concept;

import io.promptrank.extract.candidate.Span;
import java.util.List;

/** A concept that a document may get, and what speaks for it. */
public final class Contender {
  private final int concept;
  private final float[] clues = new float[Clue.COUNT_OF_ALL];
  private List<Span> support = List.of();

  Contender(int concept) {
    this.concept = concept;
  }

  public int concept() {
    return concept;
  }

  /** By their ordinal. */
  public float[] clues() {
    return clues;
  }

  public float get(Clue clue) {
    return clues[clue.ordinal()];
  }

  void set(Clue clue, double value) {
    clues[clue.ordinal()] = (float) value;
  }

  void set(Clue clue, boolean holds) {
    set(clue, holds ? 1 : 0);
  }

  /** The tokens that say it, in order. Empty if it is inferred. */
  public List<Span> support() {
    return support;
  }

  void support(List<Span> spans) {
    support = spans;
  }
}
