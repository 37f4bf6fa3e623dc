package io.promptrank.extract.span;

import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import io.promptrank.model.runtime.SpanModel;
import io.promptrank.model.runtime.Tokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The tokens that the encoder reads in one pass, and their subwords.
 *
 * @param offset where in the prose the subwords' places count from
 * @param opening for each token, the subword that it starts in
 * @param closing for each token, the last subword that it has a part in
 */
record Window(Span tokens, int offset, Tokenizer.Subwords subwords, int[] opening, int[] closing) {
  /** A subword is seldom longer, so no more than this is worth tokenizing. */
  private static final int MAX_CHARACTERS = 7 * SpanModel.WINDOW;

  /** As many windows as the model was trained on. They follow each other. */
  private static final int OPENING = 2;

  /**
   * The text's opening, and then the rest if it fits in {@code max}, or else parts spread evenly to
   * its end.
   */
  static List<Window> allOf(TaggedText text, Tokenizer tokenizer, int max) {
    List<Token> tokens = text.tokens();
    List<Window> windows = new ArrayList<>();
    for (int from = 0; from < tokens.size() && windows.size() < max; ) {
      if (windows.size() >= OPENING) {
        int size = windows.get(OPENING - 1).tokens().to() / OPENING;
        int left = max - windows.size();
        from =
            sentenceFrom(
                tokens, from + Math.max(0, tokens.size() - from - left * size) / left, size / 4);
      }
      Window window = startingAt(text, from, tokenizer);
      windows.add(window);
      from = window.tokens().to();
    }
    return windows;
  }

  /** The start of a sentence at or soon after a token, or else that token. */
  private static int sentenceFrom(List<Token> tokens, int from, int reach) {
    return IntStream.range(from, Math.min(tokens.size(), from + reach))
        .filter(at -> !Token.joins(tokens, at))
        .findFirst()
        .orElse(from);
  }

  /** It has a token at least, and ends with a sentence unless that would leave it half empty. */
  private static Window startingAt(TaggedText text, int from, Tokenizer tokenizer) {
    List<Token> tokens = text.tokens();
    int start = tokens.get(from).word().start();
    int to = from + 1;
    while (to < tokens.size() && tokens.get(to).word().end() - start <= MAX_CHARACTERS) {
      to++;
    }
    int end = Math.min(tokens.get(to - 1).word().end(), start + MAX_CHARACTERS);
    Tokenizer.Subwords all = tokenizer.locate(text.prose().text().substring(start, end));
    int count = Math.min(all.ids().length, SpanModel.WINDOW);
    while (to > from + 1
        && count < all.ids().length
        && tokens.get(to - 1).word().end() - start > all.starts()[count]) {
      to--;
    }
    int whole = to;
    while (whole > from && Token.joins(tokens, whole)) {
      whole--;
    }
    return of(text, new Span(from, whole - from > (to - from) / 2 ? whole : to), all);
  }

  private static Window of(TaggedText text, Span tokens, Tokenizer.Subwords all) {
    int offset = text.start(tokens);
    int limit = Math.min(all.ids().length, SpanModel.WINDOW);
    int[] opening = new int[tokens.length()];
    int[] closing = new int[tokens.length()];
    int first = 0;
    int last = 0;
    for (int i = 0; i < tokens.length(); i++) {
      Word word = text.tokens().get(tokens.from() + i).word();
      while (first + 1 < limit && all.ends()[first] <= word.start() - offset) {
        first++;
      }
      last = Math.max(last, first);
      while (last + 1 < limit && all.starts()[last + 1] < word.end() - offset) {
        last++;
      }
      opening[i] = first;
      closing[i] = last;
    }
    int count = Math.min(limit, last + 1);
    return new Window(
        tokens,
        offset,
        new Tokenizer.Subwords(Arrays.copyOf(all.ids(), count), all.starts(), all.ends()),
        opening,
        closing);
  }

  int size() {
    return subwords.ids().length;
  }

  int first(Span span) {
    return opening[span.from() - tokens.from()];
  }

  int last(Span span) {
    return closing[span.to() - 1 - tokens.from()];
  }

  /**
   * Whether a subword is the bare mark of a word's start, which has the place of the letter after
   * it.
   */
  boolean isBare(int subword) {
    return subword + 1 < size() && subwords.starts()[subword + 1] == subwords.starts()[subword];
  }

  /** Whether a span's edges are those of its subwords. */
  boolean isAligned(TaggedText text, Span span) {
    return offset + subwords.starts()[first(span)] == text.start(span)
        && offset + subwords.ends()[last(span)] == text.end(span);
  }
}
