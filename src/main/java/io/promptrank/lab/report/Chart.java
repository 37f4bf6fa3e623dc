package io.promptrank.lab.report;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Series of figures that are not negative, each with one for every category. */
record Chart(
    String title, String xTitle, String yTitle, List<String> categories, List<Series> series) {
  /** A line, or the bars of one colour. */
  record Series(String name, List<Double> values) {}

  /** The same figures, with a series for each category and the other way round. */
  Chart turned(String xTitle) {
    List<Series> turned =
        IntStream.range(0, categories.size())
            .mapToObj(
                i ->
                    new Series(
                        categories.get(i), series.stream().map(s -> s.values().get(i)).toList()))
            .toList();
    return new Chart(title, xTitle, yTitle, series.stream().map(Series::name).toList(), turned);
  }

  /** As lines, over the range that the figures have. */
  String lines() {
    return new Plot(this, figures().getMin(), figures().getMax()).lines();
  }

  /** As groups of bars, which start from zero. */
  String bars() {
    return new Plot(this, 0, figures().getMax()).bars();
  }

  private DoubleSummaryStatistics figures() {
    return series.stream()
        .flatMap(s -> s.values().stream())
        .mapToDouble(v -> v)
        .summaryStatistics();
  }
}
