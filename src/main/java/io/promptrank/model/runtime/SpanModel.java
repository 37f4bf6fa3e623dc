package io.promptrank.model.runtime;

import ai.onnxruntime.OrtSession;
import com.google.common.primitives.Ints;
import io.promptrank.model.graph.BertConfig;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.SpanGraph;
import io.promptrank.model.graph.Tensor;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.Progress;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;

/** The span model, ready to run. Thread-safe. */
public final class SpanModel implements AutoCloseable {
  /** The most subwords in a window, and in a span. */
  public static final int WINDOW = 510;

  public static final int LONGEST_SPAN = 14;

  /** How many numbers describe a span. */
  public static final int FEATURES = 4;

  /** The tags of Universal Dependencies, in the model's order. */
  public static final List<String> TAGS =
      List.of(
          "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
              .split(" "));

  private static final int START_TOKEN = 0;
  private static final int END_TOKEN = 2;

  /**
   * What it makes of one window.
   *
   * @param logits for each span, one for each style
   * @param tags for each subword, the probability of each of the {@link #TAGS}
   */
  public record Output(float[] logits, float[] tags) {}

  private final BertConfig config;
  private final Engine engine;
  private final WorkMetrics metrics;
  private final String label;
  private final Checkpoint base;

  /** Its rows are read from the file one by one, so that its 384 MB never count as our memory. */
  private final Matrix words;

  private final Session session;

  /** Loads the model, after building its graph if the cache lacks it. */
  public SpanModel(ModelFiles encoder, Engine engine, Progress progress, WorkMetrics metrics)
      throws IOException {
    this.config = BertConfig.of(encoder);
    this.engine = engine;
    this.metrics = metrics;
    SpanWeights weights = new SpanWeights(encoder);
    this.label = encoder.label() + "+" + weights.checksum();
    this.base = Checkpoint.open(encoder);
    try {
      base.require(SpanGraph.WORDS, config.vocabulary(), config.width());
      this.words = base.matrix(SpanGraph.WORDS);
      String name =
          "spans-%s-%s-v%d".formatted(weights.checksum(), engine.code(), SpanGraph.VERSION);
      Path folder =
          encoder.derived(
              name, into -> SpanGraph.write(config, base, weights, engine, into, progress));
      this.session = new Session(folder.resolve(SpanGraph.FILE), engine == Engine.CUDA);
    } catch (IOException | RuntimeException e) {
      base.close();
      throw e;
    }
  }

  /** The encoder's name and revision, and a checksum of the weights on top of it. */
  public String label() {
    return label;
  }

  /** How many subwords it has. */
  public int vocabulary() {
    return config.vocabulary();
  }

  /** On a slow core, for full windows. */
  public Duration longestTime(int windows) {
    // Attention and the head take as long again as the products.
    return engine.slowestTime(2L * windows * config.products(WINDOW));
  }

  /**
   * Scores spans of a window.
   *
   * @param first the index in {@code subwords} of each span's first
   * @param features {@link #FEATURES} for each span
   */
  public Output run(int[] subwords, int[] first, int[] last, float[] features) {
    int[] framed = Ints.concat(new int[] {START_TOKEN}, subwords, new int[] {END_TOKEN});
    metrics.multiplied(config.products(framed.length));
    return metrics.time(
        WorkMetrics.Stage.SPANS,
        () -> {
          Map<String, Tensor> inputs =
              Map.of(
                  "words",
                  vectors(framed),
                  "first",
                  afterStart(first),
                  "last",
                  afterStart(last),
                  "features",
                  new Tensor.Floats(features, first.length, FEATURES));
          try (OrtSession.Result result = session.run(inputs)) {
            float[] tags = Session.output(result, 1);
            return new Output(
                Session.output(result, 0),
                Arrays.copyOfRange(tags, TAGS.size(), tags.length - TAGS.size()));
          }
        });
  }

  private Tensor vectors(int[] subwords) {
    FloatBuffer vectors = FloatBuffer.allocate(subwords.length * words.columns());
    for (int subword : subwords) {
      vectors.put(Failable.get(() -> words.row(subword)));
    }
    return new Tensor.Floats(vectors.array(), subwords.length, words.columns());
  }

  private static Tensor afterStart(int[] indexes) {
    return Tensor.Longs.vector(Arrays.stream(indexes).map(index -> index + 1).toArray());
  }

  @Override
  public void close() {
    try (session) {
      Failable.run(base::close);
    }
  }
}
