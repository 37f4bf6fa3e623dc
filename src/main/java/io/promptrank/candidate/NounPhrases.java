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

  static boolean isWhole(TaggedText text, Span span) {
    List<Token> tokens = text.tokens();
    int sentence = tokens.get(span.from()).sentence();
    Token after = tokens.get(Math.min(span.to(), tokens.size() - 1));
    return tokens.get(span.to() - 1).tag().isNoun()
        && tokens.subList(span.from(), span.to()).stream()
            .allMatch(token -> fits(token, sentence) || token.tag() == Tag.POSSESSIVE)
        && (span.to() == tokens.size() || !fits(after, sentence) || !after.tag().isNoun())
        && (span.from() == 0 || !fits(tokens.get(span.from() - 1), sentence));
  }

  private static boolean fits(Token token, int sentence) {
    return token.sentence() == sentence
        && !token.stopWord()
        && (token.tag().isNoun() || token.tag() == Tag.ADJECTIVE);
  }
}
