package io.promptrank.lab.evaluate;

import io.promptrank.document.Extraction.Provenance;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that an evaluation found.
 *
 * @param extractor null where another extractor's output was scored
 * @param byLength the documents of all sets in bands of length; empty unless it was asked for
 * @param calibration empty unless it was asked for and could be made
 */
public record Report(
    @Nullable Provenance extractor,
    List<Summary> sets,
    List<Summary> byLength,
    List<Calibration> calibration) {
  /** The sets, and then their mean if there are several. */
  public List<Summary> setsAndMean() {
    return sets.size() > 1
        ? Stream.concat(sets.stream(), Stream.of(Summary.mean(sets))).toList()
        : sets;
  }
}
