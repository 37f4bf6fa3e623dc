package io.promptrank.lab.baseline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Ints;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Token;
import io.promptrank.model.runtime.SentenceModel;
import io.promptrank.model.runtime.Tokenizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sun and others 2020: a word's vector is the mean of its states in the text. A phrase and the text
 * are sums of those, in which common words weigh little, and the score is their cosine.
 */
record SifRank(SentenceModel model, Tokenizer tokenizer, int window) implements Baseline {
  /** A word of this frequency weighs half. */
  private static final double SMOOTHING = 2.7e-4;

  /** The frequencies are those of the tagger's corpus, which has about so many words. */
  private static final double CORPUS_WORDS = 250_000;

  @Override
  public double[] score(TaggedText text, List<Candidate> candidates) {
    List<Token> tokens = text.tokens();
    Map<String, double[]> words = vectors(text);
    double[] whole = sum(tokens.stream().filter(WordRank::isContent).toList(), words);
    return candidates.stream()
        .map(one -> sum(tokens.subList(one.first().from(), one.first().to()), words))
        .mapToDouble(phrase -> Cosine.of(phrase, whole))
        .toArray();
  }

  /** Each word's, times its weight. */
  private Map<String, double[]> vectors(TaggedText text) {
    WordPieces pieces = WordPieces.of(text.tokens(), tokenizer);
    float[][] states =
        model.states(
            Lists.partition(Ints.asList(pieces.ids()), window).stream()
                .map(Ints::toArray)
                .toList());
    Multiset<String> counts =
        HashMultiset.create(Lists.transform(text.tokens(), token -> token.word().lowerCase()));
    Map<String, double[]> words = new HashMap<>();
    for (int at = 0; at < text.tokens().size(); at++) {
      String word = text.tokens().get(at).word().lowerCase();
      double[] vector = words.computeIfAbsent(word, key -> new double[model.width()]);
      double frequency = Math.expm1(text.language().commonness(word)) / CORPUS_WORDS;
      int from = pieces.starts()[at];
      int to = pieces.starts()[at + 1];
      double weight = SMOOTHING / (SMOOTHING + frequency) / counts.count(word) / (to - from);
      for (int piece = from; piece < to; piece++) {
        int row = (1 + piece % window) * vector.length;
        for (int i = 0; i < vector.length; i++) {
          vector[i] += weight * states[piece / window][row + i];
        }
      }
    }
    return words;
  }

  private double[] sum(List<Token> tokens, Map<String, double[]> words) {
    double[] sum = new double[model.width()];
    for (Token token : tokens) {
      double[] vector = requireNonNull(words.get(token.word().lowerCase()));
      Arrays.setAll(sum, i -> sum[i] + vector[i]);
    }
    return sum;
  }
}
