package io.promptrank.lab.evaluate;

import io.promptrank.extract.Analysis;
import io.promptrank.extract.candidate.GivenCandidate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An extractor's answer for one document.
 *
 * @param ranked best first
 * @param candidates all the phrases that it chose from, or null if they are not known
 */
public record Prediction(List<Scored> ranked, @Nullable List<String> candidates) {
  /** A phrase as the document spells it. A score that is not known is NaN. */
  public record Scored(String phrase, double score) {}

  static Prediction of(Analysis analysis, @Nullable List<GivenCandidate> given) {
    return new Prediction(
        analysis.keyphrases().stream()
            .map(p -> new Scored(p.candidate().spelling(), p.score()))
            .toList(),
        given != null
            ? given.stream().map(GivenCandidate::phrase).toList()
            : analysis.table().contenders().stream().map(e -> e.candidate().spelling()).toList());
  }
}
