package io.promptrank.concept;

import com.google.common.primitives.Floats;
import io.promptrank.document.Concept;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Options;
import io.promptrank.extract.candidate.TaggedText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Gives a document its concepts. Thread-safe. */
public record ConceptTagger(ConceptFinder finder, ConceptWeights weights) {
  /**
   * Under this share of the best score, an inferred concept is mostly its neighbour: volleyball
   * beside soccer.
   */
  private static final double SHADOW = 0.4;

  // Something is always nearest, even where nothing fits. Under the first cosine, nine in ten
  // inferred concepts are wrong. Up to the second, so are those of a low score.
  private static final double FAR = 0.25;
  private static final double NEAR = 0.45;
  private static final double LOW_SCORE = 0.15;

  /** A phrase's cosines are so much higher than a text's. */
  private static final float PHRASE_BONUS = 0.15f;

  public record Scored(Contender contender, double score) {}

  /** The best, by falling score. A {@code least} below 0 stands for the weights' own floor. */
  public List<Scored> best(ConceptFinder.Reading reading, int count, double least) {
    List<Scored> best =
        best(
            reading.contenders(weights.precedents(), -1),
            weights.network(),
            Integer.MAX_VALUE,
            least < 0 ? weights.floor() : least);
    boolean guessing = least < 0 && weights.precedents() == null;
    return best.stream()
        .filter(one -> !guessing || isCredible(one, best.get(0)))
        .limit(count)
        .toList();
  }

  private boolean isCredible(Scored one, Scored first) {
    Contender own = one.contender();
    double cosine =
        Floats.max(
            own.get(Clue.NEAR_TEXT),
            own.get(Clue.NEAR_PHRASES),
            own.get(Clue.NEAR_PHRASE) - PHRASE_BONUS);
    boolean near =
        !weights.byMeaning()
            || own.get(Clue.COMPOUND) > 0
            || cosine >= (one.score() < LOW_SCORE ? NEAR : FAR);
    return own.get(Clue.FOUND) > 0 || (near && one.score() >= SHADOW * first.score());
  }

  public static List<Scored> best(
      List<Contender> contenders, Network network, int count, double least) {
    return contenders.stream()
        .map(one -> new Scored(one, network.probability(one.clues())))
        .filter(one -> one.score() >= least)
        .sorted(Comparator.comparingDouble(Scored::score).reversed())
        .limit(count)
        .toList();
  }

  public List<Concept> tag(Subject subject, TaggedText text, Options options) {
    Taxonomy taxonomy = finder.taxonomy();
    List<Concept> concepts = new ArrayList<>();
    for (Scored one :
        best(
            finder.read(finder.prepare(subject, text.language())),
            options.topConcepts(),
            options.minConceptScore())) {
      int concept = one.contender().concept();
      concepts.add(
          new Concept(
              taxonomy.get(concept).id(),
              taxonomy.label(concept, text.language().code()),
              one.score(),
              taxonomy.ancestors(concept),
              one.contender().support().stream()
                  .limit(Keyphrase.MAX_OCCURRENCES)
                  .map(text::locate)
                  .toList()));
    }
    return concepts;
  }

  /** Changes with anything but the options that changes a result. */
  public String fingerprint() {
    return List.of(finder.taxonomy().checksum(), finder.modelLabel(), weights.checksum())
        .toString();
  }
}
