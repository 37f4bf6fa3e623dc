package io.promptrank.concept;

import com.google.common.primitives.Ints;
import com.google.common.primitives.SignedBytes;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * What is kept of a training document. Its text cannot be read from it, though its words can be
 * guessed.
 *
 * @param terms the hashes of its stems, sorted
 * @param counts how often each occurs, with more for a title or a keyphrase
 * @param meaning its vector in int8, or nothing without a sentence model
 * @param concepts those that it should get
 * @param found those whose labels are in it
 */
public record Precedent(int[] terms, byte[] counts, byte[] meaning, int[] concepts, int[] found) {
  private static final int MAX_TERMS = 400;

  /** A word's opening is a second term, which gets past what a stemmer misses. */
  private static final int OPENING = 5;

  private static final int SCALE = 400;

  static Precedent of(
      Subject subject, float[] vector, Collection<Integer> concepts, Collection<Integer> found) {
    Map<Integer, Double> scores = new HashMap<>();
    subject
        .phrases()
        .forEach(
            phrase ->
                phrase
                    .spans()
                    .forEach(
                        span ->
                            IntStream.range(span.from(), span.to())
                                .forEach(token -> scores.merge(token, phrase.score(), Math::max))));
    Map<Integer, Double> weights = new LinkedHashMap<>();
    for (Subject.Term term : subject.terms()) {
      if (!term.function()) {
        double weight =
            (term.title() ? 2 : 1)
                * (0.5 + term.noun() + 6 * scores.getOrDefault(term.token(), 0.0));
        weights.merge((int) Terms.hash(term.stem()), weight, Double::sum);
        weights.merge(
            (int) Terms.hash(StringUtils.left(term.stem(), OPENING) + "-"), weight, Double::sum);
      }
    }
    int[] terms =
        weights.keySet().stream()
            .sorted(Comparator.comparing(term -> -weights.getOrDefault(term, 0.0)))
            .limit(MAX_TERMS)
            .mapToInt(term -> term)
            .sorted()
            .toArray();
    byte[] counts = new byte[terms.length];
    for (int i = 0; i < terms.length; i++) {
      counts[i] = SignedBytes.saturatedCast(Math.round(2 * weights.getOrDefault(terms[i], 0.0)));
    }
    byte[] meaning = new byte[vector.length];
    for (int i = 0; i < vector.length; i++) {
      meaning[i] = SignedBytes.saturatedCast(Math.round(SCALE * vector[i]));
    }
    return new Precedent(terms, counts, meaning, Ints.toArray(concepts), Ints.toArray(found));
  }

  float cosine(Precedent other) {
    int sum = 0;
    for (int i = 0; i < Math.min(meaning.length, other.meaning.length); i++) {
      sum += meaning[i] * other.meaning[i];
    }
    return (float) sum / (SCALE * SCALE);
  }
}
