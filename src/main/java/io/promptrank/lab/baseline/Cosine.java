package io.promptrank.lab.baseline;

import java.util.stream.IntStream;

/** In doubles, since masking one word may move a text's by a millionth. */
final class Cosine {
  private Cosine() {}

  static double of(double[] one, double[] other) {
    return dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));
  }

  private static double dot(double[] one, double[] other) {
    return IntStream.range(0, one.length).mapToDouble(i -> one[i] * other[i]).sum();
  }
}
