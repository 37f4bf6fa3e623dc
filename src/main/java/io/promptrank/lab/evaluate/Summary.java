package io.promptrank.lab.evaluate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The figures for one data set, or the mean of several, in percent.
 *
 * @param amongCandidates the share of labels among the candidates, where those are known
 * @param published the paper's F1 at each of {@link Measure#CUTOFFS}; empty for a set not in it
 */
public record Summary(
    String name,
    long documents,
    long labels,
    OptionalDouble amongCandidates,
    Map<Measure, Accuracy> accuracy,
    List<Double> published) {

  /** For a set whose file has this name. */
  static Summary of(String name, List<Marks> documents) {
    Map<Measure, Accuracy> accuracy = new HashMap<>();
    for (Measure m : Measure.ALL) {
      accuracy.put(m, Accuracy.of(documents.stream().map(marks -> marks.counts.get(m)).toList()));
    }
    long labels = documents.stream().mapToLong(marks -> marks.labels).sum();
    long[] among =
        documents.stream().flatMapToLong(m -> m.labelsAmongCandidates.stream()).toArray();
    OptionalDouble share =
        among.length < documents.size()
            ? OptionalDouble.empty()
            : OptionalDouble.of(Counts.percent(Arrays.stream(among).sum(), labels));
    List<Double> published = PublishedSet.f1Of(name, documents.size(), labels);
    return new Summary(name, documents.size(), labels, share, accuracy, published);
  }

  public Accuracy at(Ruler ruler, int k) {
    return at(new Measure(ruler, k));
  }

  public Accuracy at(Measure measure) {
    return Objects.requireNonNull(accuracy.get(measure));
  }

  /** Each set weighs the same, whatever its size. Documents and labels are added up. */
  public static Summary mean(List<Summary> sets) {
    Map<Measure, Accuracy> accuracy = new HashMap<>();
    for (Measure m : Measure.ALL) {
      accuracy.put(m, Accuracy.mean(sets.stream().map(s -> s.at(m)).toList()));
    }
    return new Summary(
        "mean",
        sets.stream().mapToLong(Summary::documents).sum(),
        sets.stream().mapToLong(Summary::labels).sum(),
        sets.stream().flatMapToDouble(s -> s.amongCandidates.stream()).average(),
        accuracy,
        meanPublished(sets));
  }

  private static List<Double> meanPublished(List<Summary> sets) {
    if (sets.stream().anyMatch(s -> s.published.isEmpty())) {
      return List.of();
    }
    return IntStream.range(0, Measure.CUTOFFS.size())
        .mapToObj(i -> sets.stream().mapToDouble(s -> s.published.get(i)).average().orElseThrow())
        .toList();
  }
}
