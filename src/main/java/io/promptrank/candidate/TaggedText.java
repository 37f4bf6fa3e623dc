package io.promptrank.candidate;

import io.promptrank.document.Occurrence;
import io.promptrank.language.Token;
import io.promptrank.text.Prose;
import java.util.List;

/** Prose with its tokens. */
public record TaggedText(Prose prose, List<Token> tokens) {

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

  /** Lower case, with the last word in the singular; names and acronyms keep their form. */
  public String key(Span span) {
    StringBuilder key = new StringBuilder();
    for (int i = span.from(); i < span.to(); i++) {
      Token token = tokens.get(i);
      if (i > span.from() && tokens.get(i - 1).word().end() < token.word().start()) {
        key.append(' ');
      }
      if (i == span.to() - 1) {
        key.append(token.base());
      } else {
        key.append(token.name() ? token.word().text() : token.word().lowerCase());
      }
    }
    return key.toString();
  }

  private int start(Span span) {
    return tokens.get(span.from()).word().start();
  }

  private int end(Span span) {
    return tokens.get(span.to() - 1).word().end();
  }
}
