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
        .map(phrase -> masked(read, pieces.starts(), phrase, mask))
        .mapToDouble(masked -> Arrays.equals(masked, read) ? -1 : -Cosine.of(vector(masked), whole))
        .toArray();
  }

  /**
   * A mask for each subword keeps every other in its place. {@code edges} are where words start or
   * end, in order.
   */
  static int[] masked(int[] text, int[] edges, int[] phrase, int mask) {
    int[] masked = text.clone();
    for (int at : edges) {
      int end = at + phrase.length;
      if (end <= text.length
          && Arrays.binarySearch(edges, end) >= 0
          && Arrays.equals(text, at, end, phrase, 0, phrase.length)) {
        Arrays.fill(masked, at, end, mask);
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
