package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.util.List;
import java.util.function.IntConsumer;

/** Nouns and adjectives stand together, in either order. */
final class AnyPhrasing implements Phrasing {
  /** Keeps the time linear in a list of adjectives. */
  private static final int MAX_WORDS = 16;

  @Override
  public int longest(List<Token> tokens, int from, int limit) {
    int to = from;
    boolean noun = false;
    while (to < Math.min(limit, from + MAX_WORDS) && tokens.get(to).isNominal()) {
      noun |= tokens.get(to++).tag().isNoun();
    }
    return noun ? to : from;
  }

  /** The span model finds them. */
  @Override
  public void findEnds(List<Token> tokens, int from, int limit, IntConsumer found) {}

  @Override
  public int reach() {
    return 2;
  }

  @Override
  public boolean isWhole(List<Token> tokens, int from, int to) {
    return !(Token.joins(tokens, from) && tokens.get(from - 1).tag().isNoun())
        && !(Token.joins(tokens, to) && tokens.get(to).tag().isNoun());
  }

  /** A dictionary cuts a word that it lacks into single characters. */
  @Override
  public boolean isHalfOfCompound(List<Token> tokens, int at) {
    Word word = tokens.get(at).word();
    return word.isUnspaced() && word.text().length() == 1;
  }

  @Override
  public boolean isClause(List<Token> tokens, int from, int to) {
    return false;
  }

  @Override
  public boolean showsNumber(List<Token> tokens, int from, int to, int at) {
    return true;
  }
}
