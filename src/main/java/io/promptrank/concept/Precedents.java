package io.promptrank.concept;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Floats;
import com.google.common.primitives.Ints;
import io.promptrank.model.runtime.Embedder;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A user's training documents, and what they say of a new one's concepts. Thread-safe. */
public final class Precedents {
  private static final int NEIGHBOURS = 24;
  private static final int SUGGESTED = 25;

  /**
   * How many documents' worth of belief a concept starts with, that it is right as often as the
   * others.
   */
  private static final double BELIEF = 3;

  private record Posting(int document, float weight) {}

  private final List<Precedent> all;
  private final int concepts;
  private final Multiset<Integer> frequencies = HashMultiset.create();
  private final ListMultimap<Integer, Posting> postings = ArrayListMultimap.create();
  private final ListMultimap<Integer, Integer> having = ArrayListMultimap.create();
  private final Multiset<Integer> found = HashMultiset.create();
  private final Multiset<Integer> right = HashMultiset.create();
  private final ListMultimap<Integer, Integer> foundIn = ArrayListMultimap.create();

  /** {@code concepts} is how many the taxonomy has. */
  public Precedents(List<Precedent> all, int concepts) {
    this.all = List.copyOf(all);
    this.concepts = concepts;
    all.forEach(one -> frequencies.addAll(Ints.asList(one.terms())));
    for (int document = 0; document < all.size(); document++) {
      Precedent one = all.get(document);
      float[] weights = weights(one, 0);
      for (int i = 0; i < weights.length; i++) {
        postings.put(one.terms()[i], new Posting(document, weights[i]));
      }
      for (int concept : one.concepts()) {
        having.put(concept, document);
      }
      for (int concept : one.found()) {
        found.add(concept);
        foundIn.put(concept, document);
        right.add(concept, Ints.contains(one.concepts(), concept) ? 1 : 0);
      }
    }
  }

  public List<Precedent> all() {
    return all;
  }

  /**
   * By TF-IDF, with length 1. A new document is counted as {@code more}, so that it is weighed as a
   * kept one is.
   */
  private float[] weights(Precedent document, int more) {
    float[] weights = new float[document.terms().length];
    for (int i = 0; i < weights.length; i++) {
      weights[i] =
          (float)
              (Math.log1p(document.counts()[i] / 2.0)
                  * Math.log((all.size() + 2.0) / (frequencies.count(document.terms()[i]) + more)));
    }
    float norm = (float) Math.sqrt(Embedder.dot(weights, weights)) + 1e-9f;
    for (int i = 0; i < weights.length; i++) {
      weights[i] /= norm;
    }
    return weights;
  }

  /**
   * {@code self} is the document's index if it is one of these, and then it is left out. Otherwise
   * it is -1.
   */
  public Opinion on(Precedent document, int self) {
    return new Opinion(document, self);
  }

  /** Of one document. */
  public final class Opinion {
    private final Precedent document;
    private final int self;
    private final float[] byWords = new float[all.size()];
    private final float[] byMeaning = new float[all.size()];
    private final float[] wordVotes;
    private final float[] meaningVotes;
    private final float[] centroids = new float[concepts];
    private final float[] company = new float[concepts];
    private final float nearest;
    private final double usual;

    private Opinion(Precedent document, int self) {
      this.document = document;
      this.self = self;
      float[] weights = weights(document, self < 0 ? 1 : 0);
      for (int i = 0; i < weights.length; i++) {
        for (Posting posting : postings.get(document.terms()[i])) {
          byWords[posting.document()] +=
              posting.document() == self ? 0 : weights[i] * posting.weight();
        }
      }
      for (int other = 0; other < all.size(); other++) {
        byMeaning[other] = other == self ? 0 : document.cosine(all.get(other));
        for (int concept : all.get(other).concepts()) {
          centroids[concept] += byWords[other];
        }
      }
      having
          .keySet()
          .forEach(
              concept -> centroids[concept] /= (float) Math.pow(Math.max(1, count(concept)), 0.6));
      nearest = Floats.max(byMeaning);
      usual =
          IntStream.range(0, all.size()).mapToDouble(other -> byMeaning[other]).average().orElse(0);
      wordVotes = votes(byWords, likeness -> likeness * likeness);
      meaningVotes =
          votes(byMeaning, cosine -> cosine <= 0 ? 0 : Math.exp((cosine - nearest) / 0.07));
      for (int label : document.found()) {
        int times = foundIn.get(label).size() - (self < 0 ? 0 : 1);
        for (int other : foundIn.get(label)) {
          for (int concept : other == self ? new int[0] : all.get(other).concepts()) {
            company[concept] += concept == label ? 0 : (float) (1 / (times + BELIEF));
          }
        }
      }
    }

    private int count(int concept) {
      return having.get(concept).size()
          - (self >= 0 && Ints.contains(document.concepts(), concept) ? 1 : 0);
    }

    private float[] votes(float[] likeness, DoubleUnaryOperator weight) {
      int[] neighbours = Ranks.top(likeness, NEIGHBOURS);
      double sum =
          Arrays.stream(neighbours)
                  .mapToDouble(other -> weight.applyAsDouble(likeness[other]))
                  .sum()
              + 1e-9;
      float[] votes = new float[concepts];
      for (int other : neighbours) {
        for (int concept : all.get(other).concepts()) {
          votes[concept] += (float) (weight.applyAsDouble(likeness[other]) / sum);
        }
      }
      return votes;
    }

    public IntStream suggested() {
      return Stream.of(wordVotes, meaningVotes, centroids, company)
          .flatMapToInt(
              scores ->
                  Arrays.stream(Ranks.top(scores, SUGGESTED))
                      .filter(concept -> scores[concept] > 0));
    }

    public void describe(Contender contender) {
      int concept = contender.concept();
      int count = count(concept);
      contender.set(Clue.PRIOR, Math.log1p(count));
      contender.set(Clue.UNSEEN, count == 0);
      contender.set(Clue.RELIABILITY, contender.get(Clue.FOUND) == 0 ? 0 : reliability(concept));
      contender.set(Clue.WORD_VOTES, Math.sqrt(wordVotes[concept]));
      contender.set(Clue.MEANING_VOTES, Math.sqrt(meaningVotes[concept]));
      contender.set(Clue.WORD_MEAN, Math.sqrt(centroids[concept]));
      contender.set(Clue.COMPANY, Math.sqrt(company[concept]));
      if (count > 0) {
        Supplier<IntStream> others =
            () ->
                having.get(concept).stream()
                    .mapToInt(other -> other)
                    .filter(other -> other != self);
        contender.set(
            Clue.WORD_NEAREST,
            Math.sqrt(others.get().mapToDouble(other -> byWords[other]).max().orElse(0)));
        DoubleSummaryStatistics cosines =
            others.get().mapToDouble(other -> byMeaning[other]).summaryStatistics();
        contender.set(Clue.MEANING_NEAREST, Math.exp((cosines.getMax() - nearest) / 0.2));
        contender.set(Clue.MEANING_MEAN, cosines.getAverage() - usual);
      }
    }

    private double reliability(int concept) {
      boolean counted = self >= 0 && Ints.contains(document.found(), concept);
      int times = found.count(concept) - (counted ? 1 : 0);
      int hits =
          right.count(concept) - (counted && Ints.contains(document.concepts(), concept) ? 1 : 0);
      double usually = (right.size() + 1.0) / (found.size() + 2.0);
      return Math.log((hits + BELIEF * usually) / (times + BELIEF) / usually);
    }
  }
}
