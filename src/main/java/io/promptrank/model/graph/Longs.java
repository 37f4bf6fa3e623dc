package io.promptrank.model.graph;

import java.util.Arrays;

/** A graph's input of 64-bit integers. */
public record Longs(long[] values, long... shape) {
  public static Longs vector(int[] values) {
    return new Longs(Arrays.stream(values).asLongStream().toArray(), values.length);
  }
}
