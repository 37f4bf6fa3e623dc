package io.promptrank.rank;

import io.promptrank.candidate.Candidate;
import io.promptrank.language.Token;
import java.util.List;

/** What is known of one candidate: the input of a {@link Regression}. */
public final class Evidence {
  /** Each signal has a weight of its own, and two more that go with the document's length. */
  public static final int COLUMNS = 3;

  private static final double USUAL_WORDS = 200;

  private final Candidate candidate;
  private final float[] signals = new float[Signal.ALL.size()];

  Evidence(Candidate candidate) {
    this.candidate = candidate;
    set(Signal.BIAS, 1);
  }

  public Candidate candidate() {
    return candidate;
  }

  /** Each signal's value, in the order of {@link Signal#ALL}. Not a copy. */
  public float[] signals() {
    return signals;
  }

  /**
   * What the three weights are multiplied by: 1; a term that goes from -1 at 74 words to 1 at 544;
   * and one that goes from 0 there to 1 at 4,000.
   */
  public float[] columns() {
    double length = Math.log(candidate.text().prose().wordCount() / USUAL_WORDS);
    return new float[] {
      1,
      (float) Math.max(-1, Math.min(1, length)),
      (float) Math.max(0, Math.min(1, (length - 1) / 2))
    };
  }

  /** Its last word as {@code "* word"}, and its first, if it has several, as {@code "word *"}. */
  public List<String> edges() {
    List<Token> tokens = candidate.text().tokens();
    String last = "* " + tokens.get(candidate.first().to() - 1).folded();
    return candidate.first().length() == 1
        ? List.of(last)
        : List.of(tokens.get(candidate.first().from()).folded() + " *", last);
  }

  void set(Signal signal, double value) {
    signals[signal.ordinal()] = (float) value;
  }

  void set(Signal signal, boolean holds) {
    set(signal, holds ? 1 : 0);
  }

  void add(Signal signal, double value) {
    signals[signal.ordinal()] += (float) value;
  }

  /** Sets a flag, which then stays set. */
  void raise(Signal signal, boolean holds) {
    if (holds) {
      set(signal, 1);
    }
  }
}
