package io.promptrank.model.runtime;

import io.promptrank.model.graph.Tensor.Longs;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * all-MiniLM-L6-v2 in the ready-made graph that {@code default-1} was released with. Thread-safe.
 */
public final class Embedder implements AutoCloseable {
  public static final String MODEL = "Xenova/all-MiniLM-L6-v2";

  /** The most tokens that it reads, as in training. */
  public static final int MAX_TOKENS = 254;

  private static final int START_TOKEN = 101;
  private static final int END_TOKEN = 102;

  private final Session session;
  private final WorkMetrics metrics;

  public Embedder(ModelFiles files, WorkMetrics metrics) throws IOException {
    this.metrics = metrics;
    // Its int8 operators are for a CPU, and it is small.
    session = new Session(files.file("onnx/model_quantized.onnx"), false).await();
  }

  /**
   * A vector of length 1 for each text. The graph's int8 scales are by batch, so a vector depends a
   * little on the other texts: give it those of one document only.
   */
  public float[][] embed(List<int[]> texts) {
    // Texts of one length go together, so that nothing is padded.
    Map<Integer, List<Integer>> byLength =
        IntStream.range(0, texts.size())
            .boxed()
            .collect(Collectors.groupingBy(i -> texts.get(i).length));
    float[][] vectors = new float[texts.size()][];
    for (List<Integer> batch : byLength.values()) {
      int length = texts.get(batch.get(0)).length + 2;
      float[] states =
          metrics.time(
              WorkMetrics.Stage.EMBED, () -> run(batch.stream().map(texts::get).toList(), length));
      int width = states.length / (batch.size() * length);
      for (int row = 0; row < batch.size(); row++) {
        vectors[batch.get(row)] = pooled(states, row * length * width, length, width);
      }
    }
    return vectors;
  }

  private float[] run(List<int[]> texts, int length) {
    long[] ids = new long[texts.size() * length];
    int at = 0;
    for (int[] text : texts) {
      ids[at++] = START_TOKEN;
      for (int token : text) {
        ids[at++] = token;
      }
      ids[at++] = END_TOKEN;
    }
    long[] ones = new long[ids.length];
    Arrays.fill(ones, 1);
    return session.floats(
        Map.of(
            "input_ids", new Longs(ids, texts.size(), length),
            "attention_mask", new Longs(ones, texts.size(), length),
            "token_type_ids", new Longs(new long[ids.length], texts.size(), length)));
  }

  static float[] pooled(float[] states, int from, int tokens, int width) {
    float[] sum = new float[width];
    for (int token = 0; token < tokens; token++) {
      for (int i = 0; i < width; i++) {
        sum[i] += states[from + token * width + i];
      }
    }
    float norm = (float) Math.sqrt(dot(sum, sum));
    for (int i = 0; i < width; i++) {
      sum[i] /= norm;
    }
    return sum;
  }

  /** The cosine, for vectors of length 1. */
  public static float dot(float[] a, float[] b) {
    float sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  @Override
  public void close() {
    session.close();
  }
}
