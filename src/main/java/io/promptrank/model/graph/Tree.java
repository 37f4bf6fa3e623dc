package io.promptrank.model.graph;

import io.promptrank.model.graph.Tensor.Longs;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The decoder's tokens, of which each sees its ancestors and no other.
 *
 * @param parents each node's parent, which comes before it, or -1 for a root
 */
record Tree(int[] parents) {
  /** For each node and each other: a function of their distance, or else {@code hidden}. */
  Longs pairs(IntUnaryOperator ofDistance, int hidden) {
    int size = parents.length;
    long[] pairs = new long[size * size];
    Arrays.fill(pairs, hidden);
    for (int node = 0; node < size; node++) {
      int distance = 0;
      for (int seen = node; seen >= 0; seen = parents[seen]) {
        pairs[node * size + seen] = ofDistance.applyAsInt(distance++);
      }
    }
    return new Longs(pairs, size, size);
  }

  Longs depths() {
    int[] depths = new int[parents.length];
    for (int node = 0; node < depths.length; node++) {
      depths[node] = parents[node] < 0 ? 0 : depths[parents[node]] + 1;
    }
    return Longs.vector(depths);
  }
}
