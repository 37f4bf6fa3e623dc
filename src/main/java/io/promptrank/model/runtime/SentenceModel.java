package io.promptrank.model.runtime;

import io.promptrank.model.graph.BertConfig;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.Rows;
import io.promptrank.model.graph.SentenceGraph;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The span model's base, which is a sentence model for fifty languages. Thread-safe. */
public final class SentenceModel implements AutoCloseable {
  /** As in its training. */
  private static final int MAX_TOKENS = 128;

  /** With padding. So many repay reading the weights, and keep a long text from short ones. */
  private static final int ROWS = 192;

  private final BertConfig config;
  private final Tokenizer tokenizer;
  private final WorkMetrics metrics;
  private final String label;
  private final WordTable words;
  private final Session session;

  /** It runs on the CPU, in int8. The tokenizer stays the caller's. */
  public SentenceModel(ModelFiles encoder, Tokenizer tokenizer, WorkMetrics metrics)
      throws IOException {
    this.config = BertConfig.of(encoder);
    this.tokenizer = tokenizer;
    this.metrics = metrics;
    String name = "sentences-int8-v" + SentenceGraph.VERSION;
    this.label = encoder.label() + "+" + name;
    this.words = new WordTable(encoder, config);
    try {

      Path folder =
          encoder.derived(
              name, into -> SentenceGraph.write(config, words.base(), Engine.INT8, into));
      this.session = new Session(folder.resolve(SentenceGraph.FILE), false);
    } catch (IOException | RuntimeException e) {
      words.close();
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
          List<List<float[]>> pack = new ArrayList<>();
          int longest = 0;
          for (String text : texts) {
            int[] subwords = tokenizer.encode(text);
            List<float[]> own =
                words.framed(Arrays.copyOf(subwords, Math.min(subwords.length, MAX_TOKENS - 2)));
            longest = Math.max(longest, own.size());
            if ((pack.size() + 1) * longest > ROWS) {
              vectors.addAll(run(pack));
              pack.clear();
              longest = own.size();
            }
            pack.add(own);
          }
          vectors.addAll(pack.isEmpty() ? List.of() : run(pack));
          return vectors.toArray(float[][]::new);
        });
  }

  /** On a slow core, for a text and as much again in phrases. */
  public Duration longestTime() {
    return Engine.INT8.slowestTime(2 * config.products(2 * MAX_TOKENS));
  }

  private List<float[]> run(List<List<float[]>> texts) {
    int[] starts = Rows.of(texts, List::size).starts();
    metrics.multiplied(config.products(starts[texts.size()]));
    float[] states = session.floats(words.inputs(texts, SentenceGraph.BATCHING));
    return IntStream.range(0, texts.size())
        .mapToObj(i -> Embedder.pooled(states, starts[i] * width(), texts.get(i).size(), width()))
        .toList();
  }

  @Override
  public void close() {
    try (session) {
      words.close();
    }
  }
}
