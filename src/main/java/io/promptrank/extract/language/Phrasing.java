package io.promptrank.extract.language;

import java.util.List;
import java.util.function.IntConsumer;

/**
 * How a language makes noun phrases. Indexes are into a text's tokens; {@code to} is exclusive. No
 * phrase may pass {@code limit}, which is never beyond the sentence's end. Thread-safe.
 */
public interface Phrasing {
  /**
   * The paper's candidate that starts at {@code from}: its end, or {@code from} if there is none.
   */
  int longest(List<Token> tokens, int from, int limit);

  /**
   * Reports the end of each run of words from {@code from} that could name a thing. Where the
   * tagger is in doubt the run is kept, and the ranking weighs that doubt.
   */
  void findEnds(List<Token> tokens, int from, int limit, IntConsumer found);

  /** The most words that it takes to add one noun to a phrase. */
  int reach();

  /** Whether a run is a whole noun phrase, and not a part of one. */
  boolean isWhole(List<Token> tokens, int from, int to);

  /** Whether a word is only half of a compound here, as "heat" is in "heat pump". */
  boolean isHalfOfCompound(List<Token> tokens, int at);

  /** Whether a run reads as a subject and its verb, as "oil prices fall" does. */
  boolean isClause(List<Token> tokens, int from, int to);

  /** Whether the word at {@code at} changes with the phrase's number. */
  boolean showsNumber(List<Token> tokens, int from, int to, int at);
}
