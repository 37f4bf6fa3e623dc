package io.promptrank.lab.baseline;

import static java.util.Objects.requireNonNull;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.model.runtime.SentenceModel;
import io.promptrank.model.runtime.Tokenizer;
import java.util.Arrays;
import java.util.List;

/**
 * Zhang and others 2022: a phrase matters as much as masking it, wherever it occurs, changes the
 * text's vector. That takes a pass of the encoder for each candidate.
 */
record MdeRank(SentenceModel model, Tokenizer tokenizer, int window) implements Baseline {
  @Override
  public double[] score(TaggedText text, List<Candidate> candidates) {
    WordPieces pieces = WordPieces.of(text.tokens(), tokenizer);
    int[] read = Arrays.copyOf(pieces.ids(), Math.min(window, pieces.ids().length));
    double[] whole = vector(read);
    int mask = requireNonNull(tokenizer.controlTokens().get("[MASK]"));
    return candidates.stream()
        .map(
            one ->
                Arrays.copyOfRange(
                    pieces.ids(),
                    pieces.starts()[one.first().from()],
                    pieces.starts()[one.first().to()]))
        .map(phrase -> masked(read, phrase, mask))
        .mapToDouble(masked -> Arrays.equals(masked, read) ? -1 : -Cosine.of(vector(masked), whole))
        .toArray();
  }

  /** A mask for each subword keeps every other in its place. */
  static int[] masked(int[] text, int[] phrase, int mask) {
    int[] masked = text.clone();
    for (int at = 0; at + phrase.length <= text.length; at++) {
      if (Arrays.equals(text, at, at + phrase.length, phrase, 0, phrase.length)) {
        Arrays.fill(masked, at, at + phrase.length, mask);
      }
    }
    return masked;
  }

  /** The greatest of the last states, in each dimension. */
  private double[] vector(int[] subwords) {
    float[] states = model.states(List.of(subwords))[0];
    double[] greatest = new double[model.width()];
    Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < states.length; i++) {
      greatest[i % greatest.length] = Math.max(greatest[i % greatest.length], states[i]);
    }
    return greatest;
  }
}
