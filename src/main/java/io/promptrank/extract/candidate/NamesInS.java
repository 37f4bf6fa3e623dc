package io.promptrank.extract.candidate;

import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** English names that look like plurals, which a tagger often takes them for. */
final class NamesInS {
  /** People type these without a capital too. */
  private static final Set<String> KNOWN =
      Set.of(
          "jenkins kubernetes postgres mercedes adidas siemens philips reuters athens wales brussels naples"
              .split(" "));

  private static final Set<String> SINGULAR_VERBS = Set.of("is was has does keeps says".split(" "));

  private NamesInS() {}

  static boolean isOne(TaggedText text, int at) {
    List<Token> tokens = text.tokens();
    Token token = tokens.get(at);
    if (!text.language().code().equals("en") || token.name() || !token.plural()) {
      return false;
    } else if (KNOWN.contains(token.word().lowerCase())
        || token.word().lowerCase().endsWith("js")) {
      return true;
    }
    String spelling = token.word().text();
    String lower = token.word().lowerCase();
    String noun = lower.substring(lower.lastIndexOf('-') + 1);
    return token.capital()
        && tokens.stream()
            .noneMatch(
                other -> other.word().text().equals(lower) || other.word().text().equals(noun))
        && IntStream.range(0, tokens.size())
            .anyMatch(
                other ->
                    tokens.get(other).word().text().equals(spelling) && showsIt(tokens, other));
  }

  /** It has a capital after a word without one, or a singular verb or a version after it. */
  private static boolean showsIt(List<Token> tokens, int at) {
    if (Token.joins(tokens, at)) {
      Word before = tokens.get(at - 1).word();
      return tokens.get(at).capital()
          && before.kind() == Word.Kind.LETTERS
          && !before.isCapitalised();
    } else if (!Token.joins(tokens, at + 1)) {
      return false;
    }
    Token next = tokens.get(at + 1);
    return next.tag() == Tag.NUMBER
        || SINGULAR_VERBS.contains(next.word().text())
        || (next.tag() == Tag.VERB && next.plural());
  }
}
