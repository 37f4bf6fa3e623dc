package io.promptrank.candidate;

import io.promptrank.language.Tag;
import io.promptrank.language.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The paper's candidates: the longest runs of adjectives and nouns that end in a noun. */
public final class NounPhrases {
  private NounPhrases() {}

  /** Those that differ in letter case alone are one candidate. */
  public static List<Candidate> longestIn(TaggedText text) {
    return Candidate.grouped(
        text, spansIn(text), span -> text.spelling(span).toLowerCase(Locale.ROOT));
  }

  public static List<Span> spansIn(TaggedText text) {
    List<Token> tokens = text.tokens();
    List<Span> spans = new ArrayList<>();
    int from = 0;
    while (from < tokens.size()) {
      int sentence = tokens.get(from).sentence();
      int next = from;
      int to = from;
      while (next < tokens.size()
          && fits(tokens.get(next), sentence)
          && !text.stopped().get(next)) {
        to = tokens.get(next++).tag().isNoun() ? next : to;
      }
      if (to > from) {
        spans.add(new Span(from, to));
      }
      from = Math.max(next, from + 1);
    }
    return spans;
  }

  private static boolean fits(Token token, int sentence) {
    return token.sentence() == sentence
        && !token.stopWord()
        && (token.tag().isNoun() || token.tag() == Tag.ADJECTIVE);
  }
}
