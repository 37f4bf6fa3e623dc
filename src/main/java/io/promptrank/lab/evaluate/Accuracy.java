package io.promptrank.lab.evaluate;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** One measure's figures, in percent. */
public record Accuracy(double precision, double recall, double f1, Bootstrap interval) {
  /** Pools the counts of a set's documents. */
  static Accuracy of(List<Counts> documents) {
    Counts all = documents.stream().reduce(Counts.NONE, Counts::plus);
    return new Accuracy(all.precision(), all.recall(), all.f1(), Bootstrap.of(documents));
  }

  static Accuracy mean(List<Accuracy> sets) {
    return new Accuracy(
        mean(sets, Accuracy::precision),
        mean(sets, Accuracy::recall),
        mean(sets, Accuracy::f1),
        Bootstrap.mean(sets.stream().map(Accuracy::interval).toList()));
  }

  private static double mean(List<Accuracy> sets, ToDoubleFunction<Accuracy> figure) {
    return sets.stream().mapToDouble(figure).average().orElseThrow();
  }
}
