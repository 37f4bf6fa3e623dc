package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.common.primitives.Floats;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import io.promptrank.model.store.Progress;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Builds the span model as one ONNX graph: a BERT encoder with our changes added in, and two heads.
 *
 * <p>It takes a window's {@code words} as vectors, since their table is too large to copy. Each
 * span has its {@code first} and {@code last} subword, and its {@code features}. It gives each
 * span's {@code logits}, one for each style, and each subword's probabilities of {@code tags}.
 */
public final class SpanGraph {
  /**
   * Part of the cached folder's name: raise it with any change to the graph's numbers or inputs.
   */
  public static final int VERSION = 1;

  public static final String FILE = "spans.onnx";
  public static final String WORDS = "embeddings.word_embeddings.weight";

  private final BertConfig config;
  private final LayerBuilder builder;
  private final Graph graph;
  private final Checkpoint base;
  private final Checkpoint trained;

  private SpanGraph(BertConfig config, LayerBuilder builder, Checkpoint trained) {
    this.config = config;
    this.builder = builder;
    this.graph = builder.graph();
    this.base = builder.weights();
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
      new SpanGraph(config, LayerBuilder.of(base, file, engine), trained)
          .build()
          .write(folder.resolve(FILE));
    }
    progress.report(task, total, total);
  }

  private Graph build() throws IOException {
    String x = embed(graph.input("words", DataType.FLOAT));
    int layers =
        Math.min(config.layers(), NumberUtils.toInt(trained.metadata("layers"), config.layers()));
    for (int i = 0; i < layers; i++) {
      x = new Layer("encoder.layer." + i + ".", "layers." + i + ".").apply(x);
    }
    graph.output("logits", affine(Activation.GELU.apply(graph, spans(x)), "styles"));
    graph.output("tags", graph.apply("Softmax", affine(x, "tags")));
    return graph;
  }

  private String embed(String words) throws IOException {
    String count = graph.op("Shape", words).with("end", 1).out();
    String places =
        graph.apply(
            "Slice",
            constant(base.matrix("embeddings.position_embeddings.weight")),
            graph.longs(0),
            count);
    return graph
        .runtimeOp(
            "SkipLayerNormalization",
            words,
            places,
            builder.vector("embeddings.LayerNorm.weight"),
            builder.vector("embeddings.LayerNorm.bias"),
            builder.vector("embeddings.token_type_embeddings.weight"))
        .with("epsilon", config.epsilon())
        .out();
  }

  /** A span is its first subword, its last, the mean of its inside, its length and its features. */
  private String spans(String states) throws IOException {
    String first = graph.input("first", DataType.INT64);
    String last = graph.input("last", DataType.INT64);
    String totals =
        graph.apply("CumSum", projection(states, 2), graph.apply("Squeeze", graph.longs(0)));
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
            "Gather", constant(trained.matrix("length.weight")), graph.apply("Sub", last, first)),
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
            constant(trained.matrix(layer + ".weight")),
            vector(trained.matrix(layer + ".bias").row(0)))
        .with("transB", 1)
        .out();
  }

  private String constant(Matrix matrix) throws IOException {
    return graph.constant(builder.file().floats(matrix, matrix.rows(), matrix.columns()));
  }

  private String vector(float[] values) throws IOException {
    return graph.constant(builder.file().vector(values));
  }

  /** One layer, whose tensors have one prefix in the base and another among our weights. */
  private final class Layer {
    private static final Map<String, String> IN_BASE =
        Map.of(
            "query",
            "attention.self.query",
            "key",
            "attention.self.key",
            "value",
            "attention.self.value",
            "mix",
            "attention.output.dense",
            "norm1",
            "attention.output.LayerNorm",
            "widen",
            "intermediate.dense",
            "narrow",
            "output.dense",
            "norm2",
            "output.LayerNorm");

    private final String inBase;
    private final String inOurs;

    Layer(String inBase, String inOurs) {
      this.inBase = inBase;
      this.inOurs = inOurs;
    }

    /** Each bias is added by the operator after its product, which saves a pass over the rows. */
    String apply(String x) throws IOException {
      String biases =
          vector(
              Floats.concat(
                  values("query", "bias"), values("key", "bias"), values("value", "bias")));
      String attended =
          graph
              .runtimeOp(
                  "MultiHeadAttention",
                  builder.batched(product(x, "query")),
                  builder.batched(product(x, "key")),
                  builder.batched(product(x, "value")),
                  biases)
              .with("num_heads", config.heads())
              .out();
      String mixed =
          addAndNorm(graph.apply("Squeeze", attended, graph.longs(0)), "mix", x, "norm1");
      String middle =
          graph
              .runtimeOp("BiasGelu", product(mixed, "widen"), vector(values("widen", "bias")))
              .out();
      return addAndNorm(middle, "narrow", mixed, "norm2");
    }

    private String addAndNorm(String x, String linear, String residual, String norm)
        throws IOException {
      return graph
          .runtimeOp(
              "SkipLayerNormalization",
              product(x, linear),
              residual,
              vector(values(norm, "weight")),
              vector(values(norm, "bias")),
              vector(values(linear, "bias")))
          .with("epsilon", config.epsilon())
          .out();
    }

    private String product(String x, String part) throws IOException {
      Matrix weights = base.matrix(inBase + IN_BASE.get(part) + ".weight");
      String ours = inOurs + part;
      return builder
          .products()
          .linear(
              x,
              trained.has(ours + ".up")
                  ? weights.plusProduct(
                      trained.matrix(ours + ".up"), trained.matrix(ours + ".down"))
                  : weights);
    }

    private float[] values(String part, String kind) throws IOException {
      String ours = inOurs + part + "." + kind;
      return (trained.has(ours)
              ? trained.matrix(ours)
              : base.matrix(inBase + IN_BASE.get(part) + "." + kind))
          .row(0);
    }
  }
}
