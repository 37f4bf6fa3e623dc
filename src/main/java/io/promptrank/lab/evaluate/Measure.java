package io.promptrank.lab.evaluate;

import java.util.Arrays;
import java.util.List;

/** The top {@code k} phrases of each document, counted by a ruler. */
public record Measure(Ruler ruler, int k) {
  public static final List<Integer> CUTOFFS = List.of(5, 10, 15);

  static final List<Measure> ALL =
      Arrays.stream(Ruler.values())
          .flatMap(ruler -> CUTOFFS.stream().map(k -> new Measure(ruler, k)))
          .toList();
}
