package io.promptrank.model.runtime;

import ai.onnxruntime.OrtSession;
import com.google.common.collect.Lists;
import io.promptrank.model.graph.BertConfig;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.Rows;
import io.promptrank.model.graph.SpanGraph;
import io.promptrank.model.graph.Tensor;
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
import java.util.stream.IntStream;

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

  /**
   * What it makes of one window.
   *
   * @param logits for each span, one for each style
   * @param tags for each subword, the probability of each of the {@link #TAGS}
   */
  public record Output(float[] logits, float[] tags) {}

  private record Window(List<float[]> words, int[] first, int[] last, float[] features) {}

  private final BertConfig config;
  private final Engine engine;
  private final WorkMetrics metrics;
  private final String label;
  private final String variant;
  private final WordTable words;

  private final Session session;
  private final Batcher<Window, Output> batcher;

  /** Starts to load the model, after building its graph if the cache lacks it. */
  public SpanModel(
      ModelFiles encoder, Engine engine, Progress progress, Turns turns, WorkMetrics metrics)
      throws IOException {
    this(encoder, engine, engine == Engine.CUDA, progress, turns, metrics);
  }

  /** {@code cuda} is apart from the engine so that a CPU can check the GPU's graph. */
  SpanModel(
      ModelFiles encoder,
      Engine engine,
      boolean cuda,
      Progress progress,
      Turns turns,
      WorkMetrics metrics)
      throws IOException {
    SpanWeights weights = new SpanWeights(encoder);
    this.config = BertConfig.of(encoder).upTo(weights.layers());
    this.batcher =
        new Batcher<>(
            engine,
            Batcher.ENCODER_ROWS,
            turns,
            windows -> metrics.time(WorkMetrics.Stage.SPANS, () -> run(windows)));
    this.engine = engine;
    this.metrics = metrics;
    this.variant =
        "spans-%s-%s-v%d".formatted(weights.checksum(), engine.code(), SpanGraph.VERSION);
    this.label = encoder.label() + "+" + weights.checksum();
    this.words = new WordTable(encoder, config, WordTable.Frame.XLM_R);
    try {
      Path folder =
          encoder.derived(
              variant,
              into -> SpanGraph.write(config, words.base(), weights, engine, into, progress));
      this.session = new Session(folder.resolve(SpanGraph.FILE), cuda);
    } catch (IOException | RuntimeException e) {
      words.close();
      throw e;
    }
  }

  /** Waits until it is loaded, and throws if it cannot be. */
  public void await() throws IOException {
    session.await();
  }

  /** The encoder's name and revision, and a checksum of the weights on top of it. */
  public String label() {
    return label;
  }

  /** The name of its graph in the cache. */
  String variant() {
    return variant;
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
    return batcher.ask(
        new Window(words.framed(subwords), first, last, features), 1, subwords.length);
  }

  private List<Output> run(List<Window> windows) {
    int[] rows = Rows.of(windows, one -> one.words().size()).starts();
    int[] spans = Rows.of(windows, one -> one.first().length).starts();
    // A product of one row rounds in a way of its own, so there is always a spare span.
    int count = spans[windows.size()] + 1;
    long[] first = new long[count];
    long[] last = new long[count];
    first[count - 1] = 1;
    last[count - 1] = 1;
    FloatBuffer features = FloatBuffer.allocate(count * FEATURES);
    for (int i = 0; i < windows.size(); i++) {
      Window own = windows.get(i);
      features.put(own.features());
      for (int span = 0; span < own.first().length; span++) {
        first[spans[i] + span] = rows[i] + 1L + own.first()[span];
        last[spans[i] + span] = rows[i] + 1L + own.last()[span];
      }
    }
    Map<String, Tensor> inputs =
        words.inputs(Lists.transform(windows, Window::words), engine.batching());
    inputs.put("first", new Tensor.Longs(first, count));
    inputs.put("last", new Tensor.Longs(last, count));
    inputs.put("features", new Tensor.Floats(features.array(), count, FEATURES));
    metrics.ran(windows.size(), config.products(rows[windows.size()]));
    try (OrtSession.Result result = session.run(inputs)) {
      float[] logits = Session.output(result, 0);
      float[] tags = Session.output(result, 1);
      int styles = logits.length / count;
      return IntStream.range(0, windows.size())
          .mapToObj(
              i ->
                  new Output(
                      Arrays.copyOfRange(logits, spans[i] * styles, spans[i + 1] * styles),
                      Arrays.copyOfRange(
                          tags, (rows[i] + 1) * TAGS.size(), (rows[i + 1] - 1) * TAGS.size())))
          .toList();
    }
  }

  @Override
  public void close() {
    try (session) {
      words.close();
    }
  }
}
