package io.promptrank.extract.language;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** Adjectives and nouns come before the noun that they modify. */
final class EnglishPhrasing implements Phrasing {
  /** The longest run of adjectives and nouns that ends in a noun. */
  @Override
  public int longest(List<Token> tokens, int from, int limit) {
    int to = from;
    for (int at = from; at < limit && tokens.get(at).isNominal(); at++) {
      to = tokens.get(at).tag().isNoun() ? at + 1 : to;
    }
    return to;
  }

  @Override
  public void findEnds(List<Token> tokens, int from, int limit, IntConsumer found) {
    new EnglishSpans(tokens).findEnds(from, limit, found);
  }

  @Override
  public int reach() {
    return 1;
  }

  @Override
  public boolean isWhole(List<Token> tokens, int from, int to) {
    int sentence = tokens.get(from).sentence();
    Predicate<Token> fits = token -> token.sentence() == sentence && token.isNominal();
    return tokens.get(to - 1).tag().isNoun()
        && tokens.subList(from, to).stream()
            .allMatch(fits.or(token -> token.tag() == Tag.POSSESSIVE))
        && (to == tokens.size() || !fits.test(tokens.get(to)) || !tokens.get(to).tag().isNoun())
        && (from == 0 || !fits.test(tokens.get(from - 1)));
  }

  @Override
  public boolean isHalfOfCompound(List<Token> tokens, int at) {
    return Token.joins(tokens, at + 1) && tokens.get(at + 1).tag().isNoun();
  }

  /** The last word may well be a verb, and agrees in number with a noun before it. */
  @Override
  public boolean isClause(List<Token> tokens, int from, int to) {
    if (to - from < 2) {
      return false;
    }
    Token subject = tokens.get(to - 2);
    Token last = tokens.get(to - 1);
    // A plural seldom modifies a noun, so a little doubt is enough after one.
    return subject.tag().isNoun()
        && subject.plural() != last.plural()
        && last.tagging().probability(Tag.VERB) >= (subject.plural() ? 0.01f : 0.2f);
  }

  @Override
  public boolean showsNumber(List<Token> tokens, int from, int to, int at) {
    return at == to - 1;
  }
}
