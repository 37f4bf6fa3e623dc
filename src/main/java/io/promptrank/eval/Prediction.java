package io.promptrank.eval;

import io.promptrank.rank.Inspection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An extractor's answer for one document.
 *
 * @param ranked best first; a score that is not known is NaN
 * @param candidates all the phrases that it chose from, or null if they are not known
 */
public record Prediction(List<Inspection.Scored> ranked, @Nullable List<String> candidates) {
  public static Prediction of(Inspection inspection) {
    return new Prediction(inspection.ranked(), inspection.candidates());
  }
}
