package io.promptrank.model.graph;

import com.google.common.primitives.Floats;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The layers of a BERT encoder, with any trained changes added in. */
final class BertLayers {
  static final String PLACES = "embeddings.position_embeddings.weight";

  private final BertConfig config;
  private final LayerBuilder builder;
  private final Graph graph;
  private final Checkpoint base;
  private final @Nullable Checkpoint trained;

  BertLayers(BertConfig config, LayerBuilder builder, @Nullable Checkpoint trained) {
    this.config = config;
    this.builder = builder;
    this.graph = builder.graph();
    this.base = builder.weights();
    this.trained = trained;
  }

  /**
   * The last states of {@code words} at {@code places}, which are both vectors.
   *
   * @param mask what is added to attention, or null
   */
  String encode(String words, String places, @Nullable String mask, int layers) throws IOException {
    String x =
        graph
            .runtimeOp(
                "SkipLayerNormalization",
                words,
                places,
                builder.vector("embeddings.LayerNorm.weight"),
                builder.vector("embeddings.LayerNorm.bias"),
                builder.vector("embeddings.token_type_embeddings.weight"))
            .with("epsilon", config.epsilon())
            .out();
    for (int i = 0; i < layers; i++) {
      x = new Layer("encoder.layer." + i + ".", "layers." + i + ".").apply(x, mask);
    }
    return x;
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
    String apply(String x, @Nullable String mask) throws IOException {
      String biases =
          vector(
              Floats.concat(
                  values("query", "bias"), values("key", "bias"), values("value", "bias")));
      List<String> inputs = new ArrayList<>();
      for (String part : List.of("query", "key", "value")) {
        inputs.add(builder.batched(product(x, part)));
      }
      inputs.addAll(mask == null ? List.of(biases) : List.of(biases, "", mask));
      String attended =
          graph
              .runtimeOp("MultiHeadAttention", inputs.toArray(String[]::new))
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
              trained != null && trained.has(ours + ".up")
                  ? weights.plusProduct(
                      trained.matrix(ours + ".up"), trained.matrix(ours + ".down"))
                  : weights);
    }

    private float[] values(String part, String kind) throws IOException {
      String ours = inOurs + part + "." + kind;
      return (trained != null && trained.has(ours)
              ? trained.matrix(ours)
              : base.matrix(inBase + IN_BASE.get(part) + "." + kind))
          .row(0);
    }
  }
}
