package io.promptrank.extract.span;

import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.score.Signal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The model's logits for each phrase of a text, gathered from its occurrences. For one thread. */
final class SpanScores {
  /** The signal for each of the model's styles, in its order. */
  static final List<Signal> STYLES =
      List.of(
          Signal.STYLE_AUTHOR,
          Signal.STYLE_INDEXER,
          Signal.STYLE_EDITOR,
          Signal.STYLE_TAG,
          Signal.STYLE_ASPECT,
          Signal.STYLE_READER,
          Signal.STYLE_CENTRAL,
          Signal.STYLE_USEFUL,
          Signal.STYLE_NOUN_PHRASE);

  /** A mix of the styles that is good enough to choose which phrases contend. */
  private static final double[] MIX = {0.25, 0.15, 0.1, 0.05, 0.05, 0.05, 0.05, 0.3, 0};

  /** The spans that are spellings of one phrase. */
  static final class Phrase {
    private final List<Span> spans = new ArrayList<>(1);
    private final double[] odds = new double[STYLES.size()];
    private boolean aligned;
    private double mix = Double.NaN;

    /** Those that the model scored, in order. */
    List<Span> spans() {
      return spans;
    }

    /** The log-sum-exp of its occurrences' logits. */
    double logit(int style) {
      return Math.log(odds[style]);
    }

    /** Whether it ever starts and ends with a subword, as every span did in training. */
    boolean isAligned() {
      return aligned;
    }

    double mix() {
      if (Double.isNaN(mix)) {
        mix = 0;
        for (int style = 0; style < MIX.length; style++) {
          mix += MIX[style] * logit(style);
        }
      }
      return mix;
    }
  }

  private final List<Phrase> phrases = new ArrayList<>();
  private final Map<Span, Phrase> bySpan = new HashMap<>();

  /**
   * Adds an occurrence, whose logits are a row of {@code logits}. Phrases are numbered in order of
   * first occurrence.
   */
  void add(int index, Span span, boolean aligned, float[] logits, int row) {
    if (index == phrases.size()) {
      phrases.add(new Phrase());
    }
    Phrase phrase = phrases.get(index);
    if (bySpan.put(span, phrase) == null) {
      phrase.spans.add(span);
    }
    phrase.aligned |= aligned;
    for (int style = 0; style < STYLES.size(); style++) {
      phrase.odds[style] += Math.exp(logits[row * STYLES.size() + style]);
    }
  }

  List<Phrase> phrases() {
    return phrases;
  }

  /** The phrase of the first of some spans that the model scored. */
  Optional<Phrase> of(List<Span> spans) {
    return spans.stream().map(bySpan::get).filter(Objects::nonNull).findFirst();
  }
}
