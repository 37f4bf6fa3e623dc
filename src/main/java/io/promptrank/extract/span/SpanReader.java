package io.promptrank.extract.span;

import io.promptrank.extract.candidate.PhraseTrie;
import io.promptrank.extract.candidate.ShortSpans;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Korean;
import io.promptrank.extract.language.Tagging;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import io.promptrank.model.runtime.SpanModel;
import io.promptrank.model.runtime.Tokenizer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Has the span model read texts. Thread-safe. */
public record SpanReader(SpanModel model, Tokenizer tokenizer, int maxWindows) {
  private static final int LONGEST_UNSPACED_SPAN = 8;

  /**
   * A text with this share of letters that the encoder has never seen is in a script that it cannot
   * read.
   */
  private static final double UNREADABLE = 0.2;

  /** One span for the model to score, and the index of its phrase. */
  private record Row(Span span, int first, int last, int phrase) {}

  public SpanReading read(TaggedText text) {
    List<Window> windows = Window.allOf(text, tokenizer, maxWindows);
    List<String> folded = text.tokens().stream().map(Token::folded).toList();
    boolean unreadable = isUnreadable(text, windows);
    PhraseTrie phrases = new PhraseTrie();
    List<List<Row>> rows =
        windows.stream()
            .map(
                window ->
                    rowsOf(
                        text,
                        window,
                        unreadable,
                        span -> phrases.add(folded.subList(span.from(), span.to()))))
            .toList();
    float[][] features = features(text, windows, rows, phrases.size());
    SpanScores scores = new SpanScores();
    Tagging[] taggings = new Tagging[folded.size()];
    for (int i = 0; i < windows.size(); i++) {
      Window window = windows.get(i);
      List<Row> own = rows.get(i);
      if (!own.isEmpty()) {
        SpanModel.Output output = run(window, own, features);
        for (int row = 0; row < own.size(); row++) {
          Span span = own.get(row).span();
          scores.add(
              own.get(row).phrase(), span, window.isAligned(text, span), output.logits(), row);
        }
        for (int at = 0; at < window.tokens().length(); at++) {
          taggings[window.tokens().from() + at] =
              Tagging.ofUniversal(
                  SpanModel.TAGS, output.tags(), window.opening()[at] * SpanModel.TAGS.size());
        }
      }
    }
    return new SpanReading(text, scores, completed(taggings, folded), unreadable);
  }

  private List<Row> rowsOf(
      TaggedText text, Window window, boolean unreadable, ToIntFunction<Span> phrases) {
    List<Row> rows = new ArrayList<>();
    // Elsewhere an unknown subword is a rare character, which its neighbours speak for.
    Predicate<Span> fits =
        span -> fits(text, window, span) && !(unreadable && hasUnknown(window, span));
    for (Span span :
        window.size() == 0 ? List.<Span>of() : ShortSpans.in(text, window.tokens(), fits)) {
      if (endsInParticle(text, window, span)) {
        continue;
      }
      int first = window.first(span);
      int last = window.last(span);
      int phrase = phrases.applyAsInt(span);
      rows.add(new Row(span, first, last, phrase));
      // Training has a span both with such a mark and without.
      if (first < last && window.isBare(first)) {
        rows.add(new Row(span, first + 1, last, phrase));
      }
    }
    return rows;
  }

  /** A Korean noun may end in the same syllable as a particle, but is then short or one subword. */
  private static boolean endsInParticle(TaggedText text, Window window, Span span) {
    Span word = new Span(span.to() - 2, span.to());
    Word last = text.tokens().get(span.to() - 1).word();
    return span.length() > 1
        && last.kind() == Word.Kind.CLITIC
        && Korean.isParticle(last.text())
        && text.tokens().get(word.from()).word().text().length() > 1
        && window.first(word) < window.last(word);
  }

  private boolean hasUnknown(Window window, Span span) {
    return Arrays.stream(window.subwords().ids(), window.first(span), window.last(span) + 1)
        .anyMatch(tokenizer::isUnknown);
  }

  private static boolean fits(TaggedText text, Window window, Span span) {
    int first = window.first(span);
    int last = window.last(span);
    boolean unspaced = span.length() > 1 && text.tokens().get(span.to() - 1).word().isUnspaced();
    return last - first < (unspaced ? LONGEST_UNSPACED_SPAN : SpanModel.LONGEST_SPAN);
  }

  /**
   * For each phrase: its count, its first position as a share and as a log, and whether that is in
   * the title.
   */
  private static float[][] features(
      TaggedText text, List<Window> windows, List<List<Row>> rows, int phrases) {
    int[] counts = new int[phrases];
    rows.forEach(own -> own.forEach(row -> counts[row.phrase()]++));
    float total = 1 + windows.stream().mapToInt(Window::size).sum();
    float[][] features = new float[phrases][];
    int before = 1;
    for (int i = 0; i < windows.size(); i++) {
      for (Row row : rows.get(i)) {
        if (features[row.phrase()] == null) {
          int position = before + row.first();
          features[row.phrase()] =
              new float[] {
                (float) Math.log(counts[row.phrase()]),
                position / total,
                (float) Math.log(position) / 4,
                text.inTitle(row.span()) ? 1 : 0
              };
        }
      }
      before += windows.get(i).size();
    }
    return features;
  }

  private SpanModel.Output run(Window window, List<Row> rows, float[][] features) {
    FloatBuffer own = FloatBuffer.allocate(rows.size() * SpanModel.FEATURES);
    rows.forEach(row -> own.put(features[row.phrase()]));
    return model.run(
        window.subwords().ids(),
        rows.stream().mapToInt(Row::first).toArray(),
        rows.stream().mapToInt(Row::last).toArray(),
        own.array());
  }

  /** A word outside the windows is taken for what it was inside them. */
  private static List<Tagging> completed(@Nullable Tagging[] taggings, List<String> folded) {
    Map<String, Tagging> known = new HashMap<>();
    List<Tagging> all = new ArrayList<>();
    for (int at = 0; at < taggings.length; at++) {
      Tagging own = taggings[at];
      if (own != null) {
        known.put(folded.get(at), own);
      }
      all.add(known.getOrDefault(folded.get(at), Tagging.UNKNOWN));
    }
    return all;
  }

  private boolean isUnreadable(TaggedText text, List<Window> windows) {
    String prose = text.prose().text();
    long letters = 0;
    long unknown = 0;
    for (Window window : windows) {
      Tokenizer.Subwords subwords = window.subwords();
      for (int i = 0; i < window.size(); i++) {
        int start = window.offset() + subwords.starts()[i];
        int length =
            Character.isLetter(prose.codePointAt(start)) && !window.isBare(i)
                ? subwords.ends()[i] - subwords.starts()[i]
                : 0;
        letters += length;
        unknown += tokenizer.isUnknown(subwords.ids()[i]) ? length : 0;
      }
    }
    return unknown > UNREADABLE * letters;
  }
}
