package io.promptrank.extract.candidate;

import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the acronyms that a text defines, as in "virtual private network (VPN)" or the other way
 * round.
 */
public final class Acronyms {
  private static final int LONGEST = 10;
  private static final int MOST_WORDS = 8;

  private Acronyms() {}

  /** A candidate for each long form, with its acronym's places too. */
  public static List<Candidate> in(TaggedText text, int most) {
    List<Token> tokens = text.tokens();
    Map<String, Candidate> found = new LinkedHashMap<>();
    for (int open = 1; open + 2 < tokens.size() && found.size() < most; open++) {
      if (!tokens.get(open).word().text().equals("(")) {
        continue;
      }
      int close = open + 2;
      while (close < Math.min(tokens.size() - 1, open + 1 + MOST_WORDS)
          && !tokens.get(close).word().text().equals(")")) {
        close++;
      }
      Token acronym = tokens.get(close == open + 2 ? open + 1 : open - 1);
      if (tokens.get(close).word().text().equals(")")
          && isAcronym(acronym.word())
          && !found.containsKey(acronym.folded())) {
        int from = close == open + 2 ? Math.max(0, open - MOST_WORDS) : open + 1;
        longForm(text, acronym, from, close == open + 2 ? open : close)
            .filter(span -> !text.isStopped(span))
            .ifPresent(span -> found.put(acronym.folded(), joined(text, span, acronym)));
      }
    }
    return List.copyOf(found.values());
  }

  private static boolean isAcronym(Word word) {
    return word.kind() == Word.Kind.LETTERS
        && word.text().length() <= LONGEST
        && word.text().chars().filter(Character::isUpperCase).count() > 1;
  }

  /**
   * The fewest last words that start with its first letter, and have its others in order. No word
   * of weight may lack one.
   */
  private static Optional<Span> longForm(TaggedText text, Token acronym, int least, int to) {
    String letters =
        acronym
            .word()
            .text()
            .replaceFirst("s$", "")
            .replaceAll("[^\\p{L}\\d]", "")
            .toLowerCase(Locale.ROOT);

    int initials = 0;
    for (int from = to - 1;
        from >= least && text.tokens().get(from).word().kind() != Word.Kind.SIGN;
        from--) {
      Token token = text.tokens().get(from);
      Span span = new Span(from, to);
      String words = text.spelling(span).toLowerCase(Locale.ROOT);
      boolean minor = token.functionWord() || token.word().text().length() <= 3;
      if (words.indexOf('\n') >= 0
          || (!minor && (++initials > letters.length() || letters.indexOf(words.charAt(0)) < 0))) {
        break;
      } else if (!token.functionWord()
          && words.length() > 2 * letters.length()
          && isSubsequence(letters, words)) {
        return Optional.of(span);
      }
    }
    return Optional.empty();
  }

  private static boolean isSubsequence(String letters, String words) {
    int at = words.charAt(0) == letters.charAt(0) ? 0 : -1;
    for (int i = 1; i < letters.length() && at >= 0; i++) {
      at = words.indexOf(letters.charAt(i), at + 1);
    }
    return at >= 0;
  }

  /** "vpn" is one of VPN, while "aids" is none of AIDS, nor "3 PM" of a prime minister. */
  private static boolean isUse(TaggedText text, int at) {
    Word word = text.tokens().get(at).word();
    boolean time =
        word.text().matches("[AP]M") && at > 0 && text.tokens().get(at - 1).tag() == Tag.NUMBER;
    return !time
        && (isAcronym(word)
            || (word.text().length() > 2
                && text.language().code().equals("en")
                && text.language().commonness(word.lowerCase()) == 0));
  }

  private static Candidate joined(TaggedText text, Span longForm, Token acronym) {
    PhraseTrie forms = new PhraseTrie();
    forms.add(text.folded(longForm));
    List<Token> tokens = text.tokens();
    List<Span> aliases =
        IntStream.range(0, tokens.size())
            .filter(at -> tokens.get(at).folded().equals(acronym.folded()) && isUse(text, at))
            .mapToObj(at -> new Span(at, at + 1))
            .toList();
    List<Span> all =
        Stream.concat(forms.places(tokens).get(0).stream(), aliases.stream())
            .filter(span -> !text.isStopped(span))
            .distinct()
            .sorted(Comparator.comparingInt(Span::from))
            .toList();
    return new Candidate(
        text,
        all,
        null,
        null,
        aliases.stream().filter(span -> !text.isStopped(span) && !span.equals(longForm)).toList());
  }
}
