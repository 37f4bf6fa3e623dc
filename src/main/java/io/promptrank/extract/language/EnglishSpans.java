package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Which runs of English words could name a thing. */
record EnglishSpans(List<Token> tokens) {
  private static final float SURELY = 0.7f;

  void findEnds(int from, int limit, IntConsumer found) {
    for (int at = from; at < limit && extend(from, at); at++) {
      if (ends(from, at)) {
        found.accept(at + 1);
      }
    }
  }

  /** Whether the token at {@code at} can be in a phrase with those from {@code from} before it. */
  private boolean extend(int from, int at) {
    Token token = tokens.get(at);
    if (at > from && !isLink(at) && token.word().kind() == Word.Kind.NUMBER) {
      return isModelNumber(at);
    }
    return isContent(at) || (at > from && isLink(at) && !hasLink(from, at));
  }

  private boolean isContent(int at) {
    Token token = tokens.get(at);
    if (token.word().kind() != Word.Kind.LETTERS || token.functionWord()) {
      return false;
    }
    return token.tagging().nominal() >= Tagging.POSSIBLE || isCompound(token);
  }

  private boolean ends(int from, int last) {
    Token token = tokens.get(last);
    if (token.word().kind() == Word.Kind.NUMBER) {
      return last > from && isNamed(last - 1);
    }
    if (isLink(last) || (last == from && token.word().text().length() == 1 && !token.name())) {
      return false;
    }
    if (token.tagging().probability(Tag.VERB) > SURELY) {
      return false;
    }
    return token.tag().isNoun()
        || token.tagging().noun() >= Tagging.POSSIBLE
        || (token.tag() == Tag.GERUND && !takesObject(last));
  }

  /** "Machine learning" may end in a gerund; "a model predicting rain" does not. */
  private boolean takesObject(int gerund) {
    if (!Token.joins(tokens, gerund + 1)) {
      return false;
    }
    Tag next = tokens.get(gerund + 1).tag();
    return next == Tag.DETERMINER || next == Tag.PRONOUN || next == Tag.PARTICLE;
  }

  /** A possessive, the "of" in "quality of service", or the sign in "Marks & Spencer". */
  private boolean isLink(int at) {
    Token token = tokens.get(at);
    return at > 0
        && tokens.get(at - 1).tag().isNoun()
        && ((token.tag() == Tag.POSSESSIVE && token.word().kind() == Word.Kind.CLITIC)
            || token.folded().equals("of")
            || (token.folded().equals("&")
                && tokens.get(at - 1).word().isCapitalised()
                && Token.joins(tokens, at + 1)
                && isNamed(at + 1)));
  }

  private boolean hasLink(int from, int to) {
    return IntStream.range(from + 1, to).anyMatch(this::isLink);
  }

  /** As in "Windows 11", "Apollo 13" and "type 2 diabetes", and not "a desk 3 weeks ago". */
  private boolean isModelNumber(int at) {
    Token before = tokens.get(at - 1);
    return before.tag().isNoun()
        && tokens.get(at).word().text().indexOf(',') < 0
        && (isNamed(at - 1)
            || (Token.joins(tokens, at + 1)
                && tokens.get(at + 1).tag().isNoun()
                && !tokens.get(at + 1).plural()));
  }

  private boolean isNamed(int at) {
    Token token = tokens.get(at);
    return token.name() || (token.word().isCapitalised() && Token.joins(tokens, at));
  }

  private static boolean isCompound(Token token) {
    return token.word().text().chars().anyMatch(c -> c == '-' || Character.isDigit(c));
  }
}
