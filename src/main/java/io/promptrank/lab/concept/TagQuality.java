package io.promptrank.lab.concept;

import com.google.common.math.Stats;
import io.promptrank.concept.ConceptTagger;
import java.util.List;

/** Precision, recall and F1 in percent, each the mean over documents, as Annif gives them. */
public record TagQuality(
    int documents, double precision, double recall, double f1, double f1Error) {
  /** Of one document. One that should get nothing, and gets nothing, is right. */
  record Tally(int hits, int given, int wanted) {
    static Tally of(List<Integer> given, Example example) {
      return new Tally(
          (int) given.stream().filter(example.concepts()::contains).count(),
          given.size(),
          example.concepts().size() + example.unknown());
    }

    static Tally ofScored(List<ConceptTagger.Scored> given, Example example) {
      return of(given.stream().map(one -> one.contender().concept()).toList(), example);
    }

    double f1() {
      return share(2 * hits, given + wanted);
    }

    private double share(int part, int whole) {
      return given + wanted == 0 ? 100 : 100.0 * part / Math.max(1, whole);
    }
  }

  static TagQuality of(List<Tally> tallies) {
    Stats f1 = Stats.of(tallies.stream().mapToDouble(Tally::f1));
    return new TagQuality(
        tallies.size(),
        Stats.meanOf(tallies.stream().map(one -> one.share(one.hits(), one.given())).toList()),
        Stats.meanOf(tallies.stream().map(one -> one.share(one.hits(), one.wanted())).toList()),
        f1.mean(),
        1.96 * f1.populationStandardDeviation() / Math.sqrt(tallies.size()));
  }
}
