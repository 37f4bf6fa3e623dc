package io.promptrank.candidate;

import io.promptrank.language.Tag;
import io.promptrank.language.Token;
import io.promptrank.text.Word;
import java.util.ArrayList;
import java.util.List;

/**
 * The fitted ranking's candidates: every run of words that could name a thing, at any start and
 * end. Where the tagger is in doubt the run is kept, and the ranking weighs that doubt.
 */
public final class AllSpans {
  private static final int MAX_TOKENS = 6;
  private static final float POSSIBLE = 0.1f;
  private static final float SURELY = 0.7f;

  private final TaggedText text;
  private final List<Token> tokens;

  private AllSpans(TaggedText text) {
    this.text = text;
    this.tokens = text.tokens();
  }

  /** Variants in letter case, number and hyphens are one candidate, in order of first finding. */
  public static List<Candidate> in(TaggedText text) {
    return new AllSpans(text).candidates();
  }

  /** Whether the last word may well be a verb, and agrees in number with a noun before it. */
  static boolean isClause(TaggedText text, Span span) {
    if (span.length() < 2) {
      return false;
    }
    Token subject = text.tokens().get(span.to() - 2);
    Token last = text.tokens().get(span.to() - 1);
    // A plural seldom modifies a noun, so a little doubt is enough after one.
    return subject.tag().isNoun()
        && subject.plural() != last.plural()
        && last.tagging().probability(Tag.VERB) >= (subject.plural() ? 0.01f : 0.2f);
  }

  private List<Candidate> candidates() {
    List<String> words = tokens.stream().map(Token::folded).toList();
    PhraseTrie phrases = new PhraseTrie();
    for (int from = 0; from < tokens.size(); from++) {
      for (int at = from;
          at < Math.min(tokens.size(), from + MAX_TOKENS) && extend(from, at);
          at++) {
        if (ends(from, at)) {
          phrases.add(words.subList(from, at + 1));
        }
      }
    }
    List<Candidate> candidates = new ArrayList<>();
    for (List<Span> places : phrases.places(tokens)) {
      places.removeIf(
          span ->
              text.isStopped(span) || isFunctionWord(span.from()) || isFunctionWord(span.to() - 1));
      if (!places.isEmpty()) {
        candidates.add(new Candidate(text, places));
      }
    }
    return candidates;
  }

  /** Whether the token at {@code at} can be in a phrase with those from {@code from} before it. */
  private boolean extend(int from, int at) {
    Token token = tokens.get(at);
    if (token.sentence() != tokens.get(from).sentence() || text.stopped().get(at)) {
      return false;
    }
    if (at > from && !isLink(at) && token.word().kind() == Word.Kind.NUMBER) {
      return isModelNumber(at);
    }
    return isContent(at) || (at > from && isLink(at) && !hasLink(from, at));
  }

  private boolean isContent(int at) {
    Token token = tokens.get(at);
    if (token.word().kind() != Word.Kind.LETTERS || isFunctionWord(at)) {
      return false;
    }
    return token.tagging().nominal() >= POSSIBLE || isCompound(token);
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
        || token.tagging().noun() >= POSSIBLE
        || (token.tag() == Tag.GERUND && !takesObject(last));
  }

  /** "Machine learning" may end in a gerund; "a model predicting rain" does not. */
  private boolean takesObject(int gerund) {
    if (!sameSentence(gerund, gerund + 1)) {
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
                && sameSentence(at, at + 1)
                && isNamed(at + 1)));
  }

  private boolean hasLink(int from, int to) {
    for (int at = from + 1; at < to; at++) {
      if (isLink(at)) {
        return true;
      }
    }
    return false;
  }

  /** As in "Windows 11", "Apollo 13" and "type 2 diabetes", and not "a desk 3 weeks ago". */
  private boolean isModelNumber(int at) {
    Token before = tokens.get(at - 1);
    return before.tag().isNoun()
        && tokens.get(at).word().text().indexOf(',') < 0
        && (isNamed(at - 1)
            || (sameSentence(at, at + 1)
                && tokens.get(at + 1).tag().isNoun()
                && !tokens.get(at + 1).plural()));
  }

  private boolean isNamed(int at) {
    Token token = tokens.get(at);
    return token.name() || (token.word().isCapitalised() && at > 0 && sameSentence(at - 1, at));
  }

  private boolean isFunctionWord(int at) {
    return tokens.get(at).functionWord();
  }

  private static boolean isCompound(Token token) {
    return token.word().text().chars().anyMatch(c -> c == '-' || Character.isDigit(c));
  }

  private boolean sameSentence(int at, int other) {
    return other < tokens.size() && tokens.get(other).sentence() == tokens.get(at).sentence();
  }
}
