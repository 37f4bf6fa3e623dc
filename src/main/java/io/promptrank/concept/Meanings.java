package io.promptrank.concept;

import com.google.common.primitives.Ints;
import io.promptrank.extract.candidate.Span;
import io.promptrank.model.runtime.Embedder;
import io.promptrank.model.runtime.SentenceModel;
import io.promptrank.model.runtime.VectorIndex;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A taxonomy's labels as vectors, and how near a document comes to each concept. Thread-safe. */
public final class Meanings implements AutoCloseable {
  private static final int PHRASES = 10;
  private static final int CENTRE_LABELS = 64;

  /** A keyphrase's vote falls off so with the cosine. */
  private static final double TEMPERATURE = 0.05;

  /** A keyphrase that is this near to a label is another way to say it. */
  private static final double PARAPHRASE = 0.85;

  /**
   * The model gives a word that it does not know, such as "golang", much the vector of small talk,
   * and every text has some of that. So that direction is left out of each cosine.
   */
  private static final List<String> SMALL_TALK =
      List.of(
          "Hello",
          "Thanks",
          "OK",
          "Yes",
          "Well",
          "This one",
          "That thing",
          "See you later",
          "I see",
          "Here it is",
          "Please",
          "What is it?",
          "Let me know",
          "Never mind",
          "So what",
          "As you like");

  private final Taxonomy taxonomy;
  private final SentenceModel model;
  private final VectorIndex labels;

  /** Where each concept's labels start among all, and at last their count. */
  private final int[] starts;

  private final float[] centrality;
  private final float[] smallTalk;
  private final float[] vagueness;

  /**
   * @param files those of the model, beside which the vectors are cached
   */
  public Meanings(Taxonomy taxonomy, SentenceModel model, ModelFiles files, Progress progress)
      throws IOException {
    this.taxonomy = taxonomy;
    this.model = model;
    this.starts = new int[taxonomy.size() + 1];
    List<String> texts = new ArrayList<>();
    for (int concept = 0; concept < taxonomy.size(); concept++) {
      List<Integer> parents = taxonomy.get(concept).broader();
      for (Taxonomy.Label label : taxonomy.get(concept).labels()) {
        // Alone, a word such as "Go" is near to every text.
        boolean vague = label.text().matches("\\p{Lu}\\p{L}") && !parents.isEmpty();
        texts.add(
            vague
                ? label.text() + " (" + taxonomy.label(parents.get(0), label.language()) + ")"
                : label.text());
      }
      starts[concept + 1] = texts.size();
    }
    this.labels = new VectorIndex(texts, model, files, progress);
    int count = Math.min(CENTRE_LABELS, texts.size());
    float[][] sample =
        model.embed(
            IntStream.range(0, count)
                .mapToObj(i -> texts.get((int) ((long) i * texts.size() / count)))
                .toList());
    this.smallTalk = mean(List.of(model.embed(SMALL_TALK)), i -> 1);
    this.vagueness = byConcept(labels.cosines(List.of(smallTalk))[0]);
    this.centrality = byConcept(labels.cosines(List.of(mean(List.of(sample), i -> 1)))[0]);
  }

  String label() {
    return model.label();
  }

  private static float[] mean(List<float[]> vectors, IntToDoubleFunction weight) {
    float[] sum = new float[vectors.get(0).length];
    for (int i = 0; i < vectors.size(); i++) {
      for (int k = 0; k < sum.length; k++) {
        sum[k] += (float) weight.applyAsDouble(i) * vectors.get(i)[k];
      }
    }
    float norm = (float) Math.sqrt(Embedder.dot(sum, sum)) + 1e-9f;
    for (int k = 0; k < sum.length; k++) {
      sum[k] /= norm;
    }
    return sum;
  }

  private float[] substance(float[] vector) {
    float share = Embedder.dot(vector, smallTalk);
    float[] rest = vector.clone();
    for (int k = 0; k < rest.length; k++) {
      rest[k] -= share * smallTalk[k];
    }
    return rest;
  }

  /** A concept is as near as its nearest label. */
  private float[] byConcept(float[] cosines) {
    float[] best = new float[starts.length - 1];
    for (int concept = 0; concept < best.length; concept++) {
      float most = -1;
      for (int label = starts[concept]; label < starts[concept + 1]; label++) {
        most = cosines[label] > most ? cosines[label] : most;
      }
      best[concept] = most;
    }
    return best;
  }

  /** The vectors of its opening, and then of its best keyphrases. */
  List<float[]> embed(Subject subject) {
    return List.of(
        model.embed(
            Stream.concat(
                    Stream.of(subject.opening()),
                    subject.phrases().stream().limit(PHRASES).map(Subject.Phrase::text))
                .toList()));
  }

  Nearness to(Subject subject, List<float[]> vectors) {
    return new Nearness(subject, vectors);
  }

  /** The cosines of one vector with every concept, and the concepts that are nearest. */
  private record Cosines(float[] all, int[] nearest, double votes) {
    private static final int KEPT = 100;

    static Cosines of(float[] all, int count) {
      int[] nearest = Ranks.top(all, count);
      return new Cosines(
          all,
          nearest,
          Arrays.stream(nearest)
              .mapToDouble(one -> Math.exp((all[one] - all[nearest[0]]) / TEMPERATURE))
              .sum());
    }

    float best() {
      return all[nearest[0]];
    }

    double logRank(int concept) {
      int rank = Ints.indexOf(nearest, concept);
      return Math.log1p(rank < 0 ? 2 * nearest.length : rank);
    }

    double share(int concept) {
      return Math.exp((all[concept] - best()) / TEMPERATURE) / votes;
    }
  }

  /** Of one document. */
  final class Nearness {
    private static final int BY_WHOLE = 25;
    private static final int BY_PHRASE = 3;
    private static final int SHARING = 10;
    private static final int SIBLINGS = 40;

    private final List<Subject.Phrase> phrases;
    private final float[] vector;
    private final Cosines text;
    private final Cosines summary;
    private final List<Cosines> byPhrase = new ArrayList<>();

    private Nearness(Subject subject, List<float[]> embedded) {
      phrases = subject.phrases().stream().limit(PHRASES).toList();
      List<float[]> vectors = new ArrayList<>(embedded);
      float[] whole = vectors.get(0);
      float[] together =
          phrases.isEmpty()
              ? whole
              : mean(vectors.subList(1, vectors.size()), i -> Math.sqrt(phrases.get(i).score()));
      vector = mean(List.of(whole, together), i -> 1);
      vectors.add(together);
      float[][] cosines = labels.cosines(vectors.stream().map(Meanings.this::substance).toList());
      text = Cosines.of(byConcept(cosines[0]), Cosines.KEPT);
      summary = Cosines.of(byConcept(cosines[cosines.length - 1]), Cosines.KEPT);
      for (int i = 1; i <= phrases.size(); i++) {
        byPhrase.add(Cosines.of(byConcept(cosines[i]), SHARING));
      }
    }

    /** The document's meaning as a whole. */
    float[] vector() {
      return vector;
    }

    IntStream nearest() {
      return IntStream.concat(
          Stream.of(text, summary)
              .flatMapToInt(own -> Arrays.stream(own.nearest()).limit(BY_WHOLE)),
          byPhrase.stream().flatMapToInt(own -> Arrays.stream(own.nearest()).limit(BY_PHRASE)));
    }

    private double branch(int parent, int concept) {
      double siblings =
          taxonomy.narrower(parent).stream()
              .limit(SIBLINGS)
              .filter(other -> other != concept)
              .mapToDouble(this::gap)
              .average()
              .orElse(gap(parent));
      double above =
          taxonomy.get(parent).broader().stream().mapToDouble(this::gap).max().orElse(gap(parent));
      return (gap(parent) + siblings + above) / 3;
    }

    private double gap(int concept) {
      return (text.all()[concept] - text.best() + summary.all()[concept] - summary.best()) / 2;
    }

    void describe(Contender contender) {
      int concept = contender.concept();
      contender.set(Clue.NEAR_TEXT, text.all()[concept]);
      contender.set(Clue.NEAR_TEXT_GAP, text.all()[concept] - text.best());
      contender.set(Clue.NEAR_TEXT_RANK, text.logRank(concept));
      contender.set(Clue.NEAR_PHRASES, summary.all()[concept]);
      contender.set(Clue.NEAR_PHRASES_GAP, summary.all()[concept] - summary.best());
      contender.set(Clue.NEAR_PHRASES_RANK, summary.logRank(concept));
      contender.set(Clue.CENTRAL, centrality[concept]);
      contender.set(Clue.VAGUE, vagueness[concept]);
      contender.set(Clue.ROOT, taxonomy.get(concept).broader().isEmpty());
      contender.set(
          Clue.BRANCH,
          taxonomy.get(concept).broader().stream()
              .mapToDouble(parent -> branch(parent, concept))
              .max()
              .orElse(0));
      double votes = 0;
      List<Span> paraphrases = List.of();
      for (int i = 0; i < phrases.size(); i++) {
        float cosine = byPhrase.get(i).all()[concept];
        votes += Math.sqrt(phrases.get(i).score()) * byPhrase.get(i).share(concept);
        if (cosine > contender.get(Clue.NEAR_PHRASE)) {
          contender.set(Clue.NEAR_PHRASE, cosine);
          contender.set(Clue.NEAR_PHRASE_SCORE, Math.sqrt(phrases.get(i).score()));
          paraphrases = cosine >= PARAPHRASE ? phrases.get(i).spans() : List.of();
        }
      }
      contender.set(Clue.PHRASE_VOTES, Math.sqrt(votes));
      if (contender.support().isEmpty()) {
        contender.support(paraphrases);
      }
    }
  }

  @Override
  public void close() {
    labels.close();
  }
}
