package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.graph.Attention.Memory;
import io.promptrank.model.graph.Batching.Side;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The layers of a BERT encoder, with any trained changes added in. */
final class BertLayers {
  private static final String PLACES = "embeddings.position_embeddings.weight";

  private final BertConfig config;
  private final LayerBuilder builder;
  private final Graph graph;
  private final Attention attention;
  private final Checkpoint base;
  private final @Nullable Checkpoint trained;

  BertLayers(
      BertConfig config, LayerBuilder builder, Attention attention, @Nullable Checkpoint trained) {
    this.attention = attention;
    this.config = config;
    this.builder = builder;
    this.graph = builder.graph();
    this.base = builder.weights();
    this.trained = trained;
  }

  /** The last states of the inputs {@code words}, which are vectors, at their {@code places}. */
  String encode() throws IOException {
    String words = graph.input("words", DataType.FLOAT);
    String places =
        graph.apply(
            "Gather", builder.matrix(base.matrix(PLACES)), graph.input("places", DataType.INT64));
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
    for (int i = 0; i < config.layers(); i++) {
      x = new Layer("encoder.layer." + i + ".", "layers." + i + ".").apply(x);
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

    /**
     * Attention is twice as quick without biases, and needs only the queries'. That of the keys
     * adds the same to all of a row's scores, and that of the values can wait for the next product.
     */
    String apply(String x) throws IOException {
      Products products = builder.products();
      String queries =
          builder.add(products.linear(x, weights("query")), vector(values("query", "bias")));
      var memory =
          new Memory(products.linear(x, weights("key")), products.linear(x, weights("value")));
      float scale = (float) Math.pow(config.headWidth(), -0.5);
      String attended = attention.self(Side.SOURCE, queries, memory, Attention.NO_BIAS, scale);
      float[] bias = weights("mix").affine(values("value", "bias"), values("mix", "bias"));
      String mixed = addAndNorm(products.linear(attended, weights("mix")), bias, x, "norm1");
      String narrowed =
          products.afterGelu(
              products.linear(mixed, weights("widen")),
              vector(values("widen", "bias")),
              weights("narrow"));
      return addAndNorm(narrowed, values("narrow", "bias"), mixed, "norm2");
    }

    private String addAndNorm(String x, float[] bias, String residual, String norm)
        throws IOException {
      return graph
          .runtimeOp(
              "SkipLayerNormalization",
              x,
              residual,
              vector(values(norm, "weight")),
              vector(values(norm, "bias")),
              vector(bias))
          .with("epsilon", config.epsilon())
          .out();
    }

    private Matrix weights(String part) throws IOException {
      Matrix weights = base.matrix(inBase + IN_BASE.get(part) + ".weight");
      String ours = inOurs + part;
      return trained != null && trained.has(ours + ".up")
          ? weights.plusProduct(trained.matrix(ours + ".up"), trained.matrix(ours + ".down"))
          : weights;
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
