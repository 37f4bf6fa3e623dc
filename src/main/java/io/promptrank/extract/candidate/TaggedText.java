package io.promptrank.extract.candidate;

import io.promptrank.document.Occurrence;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.Phrasing;
import io.promptrank.extract.language.Tagging;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Prose;
import io.promptrank.extract.text.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Prose with its tokens.
 *
 * @param stopped the tokens that are part of a stop phrase, and so of no candidate
 */
public record TaggedText(Prose prose, Language language, List<Token> tokens, BitSet stopped) {

  public static TaggedText of(Prose prose, Language language, PhraseList stopPhrases) {
    List<Token> tokens = language.tag(prose);
    return new TaggedText(prose, language, tokens, stopPhrases.cover(tokens));
  }

  /** With the span model's view of each token. */
  public TaggedText retagged(List<Tagging> taggings) {
    return new TaggedText(prose, language, language.retag(tokens, taggings), stopped);
  }

  /**
   * The count of words in some tokens: those that white space parts, and those of unspaced scripts.
   */
  public int words(Span span) {
    int words = 0;
    for (int at = span.from(); at < span.to(); at++) {
      Word word = tokens.get(at).word();
      Word before = at == span.from() ? null : tokens.get(at - 1).word();
      boolean unspaced =
          before != null
              && word.kind() == Word.Kind.LETTERS
              && before.kind() != Word.Kind.SIGN
              && (word.isUnspaced() || before.isUnspaced());
      words += before == null || before.end() < word.start() || unspaced ? 1 : 0;
    }
    return words;
  }

  Phrasing phrasing() {
    return language.grammar().phrasing();
  }

  /** The stretches that a phrase stays within: sentences, less their stop phrases. */
  public List<Span> runs() {
    List<Span> runs = new ArrayList<>();
    int from = stopped.nextClearBit(0);
    while (from < tokens.size()) {
      int to = from + 1;
      while (Token.joins(tokens, to) && !stopped.get(to)) {
        to++;
      }
      runs.add(new Span(from, to));
      from = stopped.nextClearBit(to);
    }
    return runs;
  }

  public boolean isStopped(Span span) {
    return !stopped.get(span.from(), span.to()).isEmpty();
  }

  boolean isFragment(Span span) {
    Token last = tokens.get(span.to() - 1);
    boolean modifier =
        span.length() == 1 && !last.name() && phrasing().isHalfOfCompound(tokens, span.from());
    return modifier || cutsName(span.to()) || (span.length() == 1 && cutsName(span.from()));
  }

  private boolean cutsName(int at) {
    return Token.joins(tokens, at)
        && isPlainName(tokens.get(at - 1))
        && isPlainName(tokens.get(at));
  }

  private static boolean isPlainName(Token token) {
    return token.name() && !token.acronym();
  }

  /** What the span's variants share, word by word. */
  public List<String> folded(Span span) {
    return tokens.subList(span.from(), span.to()).stream().map(Token::folded).toList();
  }

  /** The span as the document spells it. */
  public String spelling(Span span) {
    return prose.text().substring(start(span), end(span));
  }

  public Occurrence locate(Span span) {
    return prose.locate(start(span), end(span));
  }

  public boolean inTitle(Span span) {
    return prose.inTitle(start(span));
  }

  /** Lower case and singular; names and acronyms keep their form. */
  public String key(Span span) {
    if (isLongName(span)) {
      return spelling(span).replace('’', '\'');
    }
    StringBuilder key = new StringBuilder();
    for (int i = span.from(); i < span.to(); i++) {
      Token token = tokens.get(i);
      if (i > span.from() && tokens.get(i - 1).word().end() < token.word().start()) {
        key.append(' ');
      }
      if (NamesInS.isOne(this, i)) {
        key.append(token.word().text());
      } else if (phrasing().showsNumber(tokens, span.from(), span.to(), i)) {
        key.append(token.base());
      } else {
        key.append(token.name() ? token.word().text() : token.word().lowerCase());
      }
    }
    return key.toString();
  }

  /** As "World Bank", whose words are ordinary ones. "Cheap GPUs" is not. */
  private boolean isLongName(Span span) {
    List<Token> words =
        tokens.subList(span.from(), span.to()).stream()
            .filter(token -> !token.stopWord() && token.word().kind() == Word.Kind.LETTERS)
            .toList();
    return words.size() > 1
        && words.stream().allMatch(Token::capital)
        && !words.get(words.size() - 1).acronym();
  }

  /** Its offset in the prose. */
  public int start(Span span) {
    return tokens.get(span.from()).word().start();
  }

  public int end(Span span) {
    return tokens.get(span.to() - 1).word().end();
  }
}
