package io.promptrank.extract.candidate;

import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The runs of words that the span model scores: every short one that crosses no punctuation. */
public final class ShortSpans {
  private static final int MAX_WORDS = 6;

  /** Signs that stand within a name or a term. */
  private static final String JOINING = "&/-'·・+.";

  private ShortSpans() {}

  /**
   * Those among some tokens, by start and then by end. {@code fits} says no to one that is too
   * long.
   */
  public static List<Span> in(TaggedText text, Span within, Predicate<Span> fits) {
    List<Token> tokens = text.tokens();
    List<Span> spans = new ArrayList<>();
    for (int from = within.from(); from < within.to(); from++) {
      Word.Kind opening = tokens.get(from).word().kind();
      boolean letters = false;
      int words = 0;
      for (int at = from;
          (opening == Word.Kind.LETTERS || opening == Word.Kind.NUMBER) && at < within.to();
          at++) {
        Word word = tokens.get(at).word();
        boolean spaced = at == from || tokens.get(at - 1).word().end() < word.start();
        words += spaced ? 1 : 0;
        Span span = new Span(from, at + 1);
        if (words > MAX_WORDS
            || !goesOn(word, spaced)
            || text.stopped().get(at)
            || (at > from && !Token.joins(tokens, at))
            || !fits.test(span)) {
          break;
        }
        letters |= word.kind() == Word.Kind.LETTERS;
        if (letters && ends(word)) {
          spans.add(span);
        }
      }
    }
    return spans;
  }

  private static boolean goesOn(Word word, boolean spaced) {
    return switch (word.kind()) {
      case LETTERS, NUMBER, CLITIC -> true;
      case OPAQUE -> false;
      case SIGN ->
          word.text().equals("&")
              || (!spaced && word.text().length() == 1 && JOINING.contains(word.text()));
    };
  }

  /** "Moody's" is a name, and "they'll" is none. */
  private static boolean ends(Word word) {
    boolean contraction =
        word.kind() == Word.Kind.CLITIC
            && word.text().contains("'")
            && !word.lowerCase().equals("'s");
    return word.kind() != Word.Kind.SIGN && !contraction;
  }
}
