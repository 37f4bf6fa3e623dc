package io.promptrank.model.runtime;

import com.google.common.primitives.Ints;
import io.promptrank.model.graph.BertConfig;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.SentenceGraph;
import io.promptrank.model.graph.SpanGraph;
import io.promptrank.model.graph.Tensor;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;

/** The span model's base, which is a sentence model for fifty languages. Thread-safe. */
public final class SentenceModel implements AutoCloseable {
  /** As in its training. */
  private static final int MAX_TOKENS = 128;

  /**
   * Enough rows to repay reading the weights, and few enough to keep attention among them cheap.
   */
  private static final int ROWS = 128;

  private static final int START_TOKEN = 0;
  private static final int END_TOKEN = 2;

  private final BertConfig config;
  private final Tokenizer tokenizer;
  private final WorkMetrics metrics;
  private final String label;
  private final Checkpoint base;
  private final Matrix words;
  private final Session session;

  /** It runs on the CPU, in int8. The tokenizer stays the caller's. */
  public SentenceModel(ModelFiles encoder, Tokenizer tokenizer, WorkMetrics metrics)
      throws IOException {
    this.config = BertConfig.of(encoder);
    this.tokenizer = tokenizer;
    this.metrics = metrics;
    String name = "sentences-int8-v" + SentenceGraph.VERSION;
    this.label = encoder.label() + "+" + name;
    this.base = Checkpoint.open(encoder);
    try {
      base.require(SpanGraph.WORDS, config.vocabulary(), config.width());
      this.words = base.matrix(SpanGraph.WORDS);
      Path folder =
          encoder.derived(name, into -> SentenceGraph.write(config, base, Engine.INT8, into));
      this.session = new Session(folder.resolve(SentenceGraph.FILE), false);
    } catch (IOException | RuntimeException e) {
      base.close();
      throw e;
    }
  }

  /** All that its vectors depend on. */
  public String label() {
    return label;
  }

  public int width() {
    return config.width();
  }

  /**
   * Vectors of length 1. Their last digits depend on the other texts, so give those of one document
   * only.
   */
  public float[][] embed(List<String> texts) {
    return metrics.time(
        WorkMetrics.Stage.EMBED,
        () -> {
          List<float[]> vectors = new ArrayList<>();
          List<int[]> pack = new ArrayList<>();
          int rows = 0;
          for (String text : texts) {
            int[] subwords = framed(tokenizer.encode(text));
            if (rows + subwords.length > ROWS) {
              vectors.addAll(run(pack, rows));
              pack.clear();
              rows = 0;
            }
            pack.add(subwords);
            rows += subwords.length;
          }
          vectors.addAll(pack.isEmpty() ? List.of() : run(pack, rows));
          return vectors.toArray(float[][]::new);
        });
  }

  /** On a slow core, for a text and as much again in phrases. */
  public Duration longestTime() {
    return Engine.INT8.slowestTime(2 * config.products(2 * MAX_TOKENS));
  }

  private static int[] framed(int[] subwords) {
    int[] kept = Arrays.copyOf(subwords, Math.min(subwords.length, MAX_TOKENS - 2));
    return Ints.concat(new int[] {START_TOKEN}, kept, new int[] {END_TOKEN});
  }

  private List<float[]> run(List<int[]> texts, int rows) {
    FloatBuffer vectors = FloatBuffer.allocate(rows * width());
    int[] places = new int[rows];
    float[] mask = new float[rows * rows];
    Arrays.fill(mask, SentenceGraph.MASKED);
    int row = 0;
    for (int[] text : texts) {
      int first = row;
      for (int subword : text) {
        vectors.put(Failable.get(() -> words.row(subword)));
        places[row] = row - first;
        Arrays.fill(mask, row * rows + first, row * rows + first + text.length, 0);
        row++;
      }
    }
    metrics.multiplied(config.products(rows));
    float[] states =
        session.floats(
            Map.of(
                "words", new Tensor.Floats(vectors.array(), rows, width()),
                "places", Tensor.Longs.vector(places),
                "mask", new Tensor.Floats(mask, 1, 1, rows, rows)));
    List<float[]> pooled = new ArrayList<>();
    row = 0;
    for (int[] text : texts) {
      pooled.add(Embedder.pooled(states, row * width(), text.length, width()));
      row += text.length;
    }
    return pooled;
  }

  @Override
  public void close() {
    try (session) {
      Failable.run(base::close);
    }
  }
}
