package io.promptrank.model.graph;

import io.promptrank.model.graph.Tensor.Longs;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The decoder's tokens, of which each sees its ancestors and no other.
 *
 * @param trees for each document, each node's parent, which comes before it, or -1 for a root
 */
record Forest(List<int[]> trees, Batching batching) {
  /** For each node and each place in its tree: a function of their distance, or {@code hidden}. */
  Longs pairs(IntUnaryOperator ofDistance, int hidden) {
    Rows rows = Rows.of(trees, parents -> parents.length);
    int width = batching.width(rows);
    long[] pairs = new long[rows.total() * width];
    Arrays.fill(pairs, hidden);
    int row = 0;
    for (int[] parents : trees) {
      for (int node = 0; node < parents.length; node++, row++) {
        int distance = 0;
        for (int seen = node; seen >= 0; seen = parents[seen]) {
          pairs[row * width + seen] = ofDistance.applyAsInt(distance++);
        }
      }
    }
    return new Longs(pairs, rows.total(), width);
  }

  Longs depths() {
    return Longs.vector(trees.stream().flatMapToInt(Forest::depths).toArray());
  }

  private static IntStream depths(int[] parents) {
    int[] depths = new int[parents.length];
    for (int node = 0; node < depths.length; node++) {
      depths[node] = parents[node] < 0 ? 0 : depths[parents[node]] + 1;
    }
    return Arrays.stream(depths);
  }
}
