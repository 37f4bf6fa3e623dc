package io.promptrank.extract.score.query;

/** The decoder tokens that one document may still use, which bounds its time. */
public final class DecoderBudget {
  public static final int MAX_TOKENS = 2000;
  private static final int MAX_PHRASE_TOKENS = 32;

  private int left = MAX_TOKENS;
  private boolean refused;

  /** Whether a phrase of so many tokens may be scored, which then uses them up. */
  public boolean take(int tokens) {
    refused |= tokens > MAX_PHRASE_TOKENS;
    return tokens > 0 && tokens <= MAX_PHRASE_TOKENS && takeAll(tokens);
  }

  /** The same for many phrases at once. */
  public boolean takeAll(int tokens) {
    if (tokens > left) {
      refused = true;
      return false;
    }
    left -= tokens;
    return true;
  }

  public boolean refusedAny() {
    return refused;
  }
}
