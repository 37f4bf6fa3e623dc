package io.promptrank.extract;

import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.detect.Languages;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.score.Scorer;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * A way to choose and order a document's phrases.
 *
 * @param name the name in an event
 * @param settings every setting of its own that affects results
 * @param maxWords how many of a document's words it reads
 * @param floor the lowest score that it returns, unless the options name another
 */
public record Ranking(
    String name,
    String settings,
    int maxWords,
    double floor,
    Languages languages,
    Function<TaggedText, Stages> stages) {
  public static final double NO_FLOOR = Double.NEGATIVE_INFINITY;

  /** What it does with one text, whose tags it may have changed. */
  public record Stages(
      TaggedText text, CandidateSource source, List<Scorer> scorers, Selector selector) {}

  /** Makes a ranking, with the models that it needs. */
  @FunctionalInterface
  public interface Loader {
    Ranking load(Models models) throws IOException;
  }
}
