package io.promptrank.extract;

import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.score.Scorer;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * A way to choose and order a document's phrases.
 *
 * @param name the name in an event
 * @param settings every setting of its own that affects results
 * @param maxWords how many of a document's words it reads
 */
public record Ranking(
    String name, String settings, int maxWords, Function<Language, Stages> stages) {
  /** What it does with a text in one language. */
  public record Stages(CandidateSource source, List<Scorer> scorers, Selector selector) {}

  /** Makes a ranking, with the models that it needs. */
  @FunctionalInterface
  public interface Loader {
    Ranking load(Models models, Collection<Language> languages) throws IOException;
  }
}
