package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import io.promptrank.model.store.Progress;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * Builds the span model as one ONNX graph: a BERT encoder with our changes added in, and two heads.
 *
 * <p>It takes the {@link Rows} of several windows, with their {@code words} as vectors, since their
 * table is too large to copy. Each span has its {@code first} and {@code last} subword, and its
 * {@code features}. It gives each span's {@code logits}, one for each style, and each subword's
 * probabilities of {@code tags}.
 */
public final class SpanGraph {
  /**
   * Part of the cached folder's name: raise it with any change to the graph's numbers or inputs.
   */
  public static final int VERSION = 3;

  public static final String FILE = "spans.onnx";
  public static final String WORDS = "embeddings.word_embeddings.weight";

  private final BertConfig config;
  private final LayerBuilder builder;
  private final Graph graph;
  private final Attention attention;
  private final Checkpoint trained;

  private SpanGraph(
      BertConfig config, LayerBuilder builder, Batching batching, Checkpoint trained) {
    this.config = config;
    this.builder = builder;
    this.graph = builder.graph();
    this.attention = batching.in(graph, config.heads(), config.headWidth());
    this.trained = trained;
  }

  public static void write(
      BertConfig config,
      Checkpoint base,
      SpanWeights weights,
      Engine engine,
      Path folder,
      Progress progress)
      throws IOException {
    String task = "Preparing the span model";
    long total = config.products(1) * Float.BYTES;
    AtomicLong done = new AtomicLong();
    LongConsumer report =
        count ->
            progress.report(task, Math.min(total - 1, done.addAndGet(count * Float.BYTES)), total);
    try (Checkpoint trained = weights.openIn(folder, base);
        WeightsFile file = new WeightsFile(folder.resolve("weights.bin"), report)) {
      new SpanGraph(config, LayerBuilder.of(base, file, engine), engine.batching(), trained)
          .build()
          .write(folder.resolve(FILE));
    }
    progress.report(task, total, total);
  }

  private Graph build() throws IOException {
    String x = new BertLayers(config, builder, attention, trained).encode();
    graph.output("logits", affine(Activation.GELU.apply(graph, spans(x)), "styles"));
    graph.output("tags", graph.apply("Softmax", affine(x, "tags")));
    return graph;
  }

  /** A span is its first subword, its last, the mean of its inside, its length and its features. */
  private String spans(String states) throws IOException {
    String first = graph.input("first", DataType.INT64);
    String last = graph.input("last", DataType.INT64);
    String totals =
        attention.runningTotals(projection(states, 2), trained.matrix("length.weight").columns());
    String before = graph.apply("Sub", first, graph.longs(1));
    String count =
        graph
            .op("Cast", graph.apply("Sub", last, before))
            .with("to", DataType.FLOAT.getNumber())
            .out();
    String inside =
        graph.apply(
            "Sub", graph.apply("Gather", totals, last), graph.apply("Gather", totals, before));
    return graph.apply(
        "Sum",
        graph.apply("Gather", projection(states, 0), first),
        graph.apply("Gather", projection(states, 1), last),
        graph.apply("Div", inside, graph.apply("Unsqueeze", count, graph.longs(1))),
        graph.apply(
            "Gather",
            builder.matrix(trained.matrix("length.weight")),
            graph.apply("Sub", last, first)),
        affine(graph.input("features", DataType.FLOAT), "features"));
  }

  /** Each subword in one of its three roles. */
  private String projection(String states, int role) throws IOException {
    Matrix all = trained.matrix("ends.weight");
    int width = all.rows() / 3;
    float[] bias =
        Arrays.copyOfRange(trained.matrix("ends.bias").row(0), role * width, (role + 1) * width);
    return builder.add(
        builder.products().linear(states, all.slice(role * width, width)), vector(bias));
  }

  /** In fp32, since these layers are small. */
  private String affine(String x, String layer) throws IOException {
    return graph
        .op(
            "Gemm",
            x,
            builder.matrix(trained.matrix(layer + ".weight")),
            vector(trained.matrix(layer + ".bias").row(0)))
        .with("transB", 1)
        .out();
  }

  private String vector(float[] values) throws IOException {
    return graph.constant(builder.file().vector(values));
  }
}
