package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Noun phrases as regular expressions over a letter for each word: {@code N} for a noun, {@code A}
 * for an adjective or a participle, {@code T} for the article in "Le Monde", {@code 9} for the
 * number in "Falcon 9", a language's own letters for its linking words, and {@code x} for the rest.
 * The noun comes first, and the words before the first link agree with it.
 *
 * @param links the letter of each linking word and article, in lower case
 * @param longest the paper's candidates
 * @param possible every run that could name a thing
 * @param compound a noun, a link and a noun that name one thing together
 */
record TagPattern(Map<String, Character> links, Pattern longest, Pattern possible, Pattern compound)
    implements Phrasing {
  /** Keeps the time linear in a list of nouns. */
  private static final int MAX_WORDS = 16;

  @Override
  public int longest(List<Token> tokens, int from, int limit) {
    Matcher match =
        longest.matcher(letters(tokens, from, Math.min(limit, from + MAX_WORDS), false));
    return match.lookingAt() ? from + match.end() : from;
  }

  @Override
  public void findEnds(List<Token> tokens, int from, int limit, IntConsumer found) {
    String letters = letters(tokens, from, limit, true);
    Matcher match = possible.matcher(letters);
    for (int length = 1; length <= letters.length(); length++) {
      boolean initial = length == 1 && tokens.get(from).word().text().length() == 1;
      if (!initial && match.region(0, length).matches()) {
        found.accept(from + length);
      }
    }
  }

  /** A link, and the noun. */
  @Override
  public int reach() {
    return 2;
  }

  /** A link is a fair place to stop: "ministre" is whole in "ministre de la Culture". */
  @Override
  public boolean isWhole(List<Token> tokens, int from, int to) {
    return possible.matcher(letters(tokens, from, to, false)).matches()
        && !(Token.joins(tokens, from) && tokens.get(from - 1).isNominal())
        && !(Token.joins(tokens, to) && tokens.get(to).isNominal());
  }

  @Override
  public boolean isHalfOfCompound(List<Token> tokens, int at) {
    return isCompound(tokens, at) || isCompound(tokens, at - 2);
  }

  private boolean isCompound(List<Token> tokens, int from) {
    return Token.joins(tokens, from + 1)
        && Token.joins(tokens, from + 2)
        && !tokens.get(from + 2).name()
        && compound.matcher(letters(tokens, from, from + 3, false)).matches();
  }

  @Override
  public boolean isClause(List<Token> tokens, int from, int to) {
    return false;
  }

  @Override
  public boolean showsNumber(List<Token> tokens, int from, int to, int at) {
    // A name keeps its number, so what agrees with it must too.
    return tokens.subList(from, at).stream().noneMatch(token -> token.stopWord() || token.name());
  }

  /** Up to the first word that is in no phrase. With {@code doubt}, a word is what it may be. */
  private String letters(List<Token> tokens, int from, int limit, boolean doubt) {
    StringBuilder letters = new StringBuilder();
    for (int at = from; at < limit && letters.indexOf("x") < 0; at++) {
      letters.append(letter(tokens, at, doubt));
    }
    return letters.toString();
  }

  private char letter(List<Token> tokens, int at, boolean doubt) {
    Token token = tokens.get(at);
    if (token.word().kind() == Word.Kind.NUMBER || token.word().kind() == Word.Kind.CLITIC) {
      return endsName(tokens, at) ? '9' : 'x';
    }
    if (token.word().kind() != Word.Kind.LETTERS || token.functionWord()) {
      return links.getOrDefault(token.word().lowerCase(), 'x');
    }
    if (links.containsKey(token.word().lowerCase())) {
      return token.name() ? 'T' : 'x';
    }
    Tagging tagging = token.tagging();
    if (token.tag().isNoun() || (doubt && tagging.noun() >= Tagging.POSSIBLE)) {
      return 'N';
    }
    boolean modifier = token.tag() == Tag.ADJECTIVE || token.tag() == Tag.PARTICIPLE;
    return modifier || (doubt && tagging.nominal() >= Tagging.POSSIBLE) ? 'A' : 'x';
  }

  /** Also the ending of "Moody's". A number before a noun or another number is a count. */
  private static boolean endsName(List<Token> tokens, int at) {
    if (!Token.joins(tokens, at) || !tokens.get(at - 1).name()) {
      return false;
    }
    boolean counts =
        Token.joins(tokens, at + 1)
            && (tokens.get(at + 1).tag() == Tag.NOUN || tokens.get(at + 1).tag() == Tag.NUMBER);
    return tokens.get(at).word().kind() == Word.Kind.CLITIC || !counts;
  }
}
