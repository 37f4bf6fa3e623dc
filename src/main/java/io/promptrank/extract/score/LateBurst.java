package io.promptrank.extract.score;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.Span;
import java.util.List;
import java.util.OptionalInt;

/**
 * A phrase that comes thick and fast late in a text, and was hardly mentioned before, as when a
 * text changes its subject. It gains nothing on the tuning sets, and is kept so that {@code
 * default-1} stays as it was released.
 */
public final class LateBurst {
  private static final int LATE_TOKEN = 300;
  private static final int PASSING_MENTIONS = 1;
  private static final int BURST = 4;
  private static final int BURST_TOKENS = 200;

  private LateBurst() {}

  /** The token at which it starts. */
  public static OptionalInt of(Candidate candidate) {
    List<Span> spans = candidate.spans();
    for (int skipped = 0;
        skipped <= PASSING_MENTIONS && skipped + BURST <= spans.size();
        skipped++) {
      int from = spans.get(skipped).from();
      if (spans.get(skipped + BURST - 1).from() - from < BURST_TOKENS) {
        return from > LATE_TOKEN && !candidate.text().inTitle(candidate.first())
            ? OptionalInt.of(from)
            : OptionalInt.empty();
      }
    }
    return OptionalInt.empty();
  }
}
