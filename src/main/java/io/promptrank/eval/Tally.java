package io.promptrank.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Gathers the marks of one data set. For one thread at a time. */
public final class Tally {
  private final Map<Measure, List<Counts>> counts = new HashMap<>();
  private long documents;
  private long labels;
  private long labelsAmongCandidates;
  private boolean candidatesKnown = true;

  public void add(Marks marks) {
    documents++;
    labels += marks.labels;
    labelsAmongCandidates += marks.labelsAmongCandidates.orElse(0);
    candidatesKnown &= marks.labelsAmongCandidates.isPresent();
    marks.counts.forEach(
        (measure, own) -> counts.computeIfAbsent(measure, m -> new ArrayList<>()).add(own));
  }

  public long documents() {
    return documents;
  }

  /** The figures so far, for a set whose file has this name. */
  public Summary summary(String name) {
    Map<Measure, Accuracy> accuracy = new HashMap<>();
    for (Measure measure : Measure.ALL) {
      accuracy.put(measure, Accuracy.of(counts.getOrDefault(measure, List.of())));
    }
    return new Summary(
        name,
        documents,
        labels,
        candidatesKnown
            ? OptionalDouble.of(Counts.percent(labelsAmongCandidates, labels))
            : OptionalDouble.empty(),
        accuracy,
        PublishedSet.f1Of(name, documents, labels));
  }
}
