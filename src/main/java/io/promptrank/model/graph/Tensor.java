package io.promptrank.model.graph;

import java.util.Arrays;

/** A graph's input. */
public sealed interface Tensor {
  record Longs(long[] values, long... shape) implements Tensor {
    public static Longs vector(int[] values) {
      return new Longs(Arrays.stream(values).asLongStream().toArray(), values.length);
    }
  }

  record Floats(float[] values, long... shape) implements Tensor {}
}
