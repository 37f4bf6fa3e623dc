package io.promptrank.model.graph;

import io.promptrank.model.graph.Tensor.Longs;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The rows of several documents, one after another, so that they share each matrix product.
 *
 * @param lengths how many each document has
 */
public record Rows(int... lengths) {

  public static <T> Rows of(List<T> documents, ToIntFunction<T> length) {
    return new Rows(documents.stream().mapToInt(length).toArray());
  }

  public int total() {
    return Arrays.stream(lengths).sum();
  }

  /** Each document's first row, and at last the total. */
  public int[] starts() {
    int[] starts = new int[lengths.length + 1];
    for (int i = 0; i < lengths.length; i++) {
      starts[i + 1] = starts[i] + lengths[i];
    }
    return starts;
  }

  /** Each row's index within its document. */
  public Longs places() {
    return Longs.vector(Arrays.stream(lengths).flatMap(n -> IntStream.range(0, n)).toArray());
  }
}
