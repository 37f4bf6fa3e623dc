package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.graph.Attention.Bias;
import io.promptrank.model.graph.Attention.Memory;
import io.promptrank.model.graph.Batching.Side;
import io.promptrank.model.store.Matrix;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** BART's layers: a norm after each block, biases, and a learned vector for each position. */
final class BartLayers implements Architecture.Layers {
  static final String PLACES = "places";
  static final String DEPTHS = "depths";
  static final String HIDDEN = "hidden";

  /** The first rows of a table of positions are unused. */
  private static final int POSITION_OFFSET = 2;

  private static final float EPSILON = 1e-5f;

  private final BartConfig config;
  private final Dimensions size;
  private final LayerBuilder builder;
  private final Graph graph;
  private final Attention attention;

  BartLayers(BartConfig config, LayerBuilder builder, Attention attention) {
    this.attention = attention;
    this.config = config;
    this.size = config.size();
    this.builder = builder;
    this.graph = builder.graph();
  }

  @Override
  public List<Memory> encode(String embeddings, String tokens) throws IOException {
    builder.require(size, "encoder.layers.0.self_attn.k_proj.weight");
    String positions =
        graph.apply("Gather", positions("encoder"), graph.input(PLACES, DataType.INT64));
    String x = embed(embeddings, tokens, positions, "encoder");
    for (int i = 0; i < size.encoderLayers(); i++) {
      String layer = "encoder.layers." + i + ".";
      x = selfAttention(Side.SOURCE, x, layer, Attention.NO_BIAS);
      x = feedForward(x, layer);
    }
    List<Memory> layers = new ArrayList<>();
    for (int i = 0; i < size.decoderLayers(); i++) {
      layers.add(attention.keep(memory(x, "decoder.layers." + i + ".encoder_attn")));
    }
    return layers;
  }

  @Override
  public String decode(String embeddings, String tokens, IntFunction<Memory> memory)
      throws IOException {
    String positions =
        graph.apply("Gather", positions("decoder"), graph.input(DEPTHS, DataType.INT64));
    String x = embed(embeddings, tokens, positions, "decoder");
    Bias mask =
        builder.pairBias(new Matrix(1, 2, row -> new float[] {0, LayerBuilder.MASKED}), HIDDEN);
    for (int i = 0; i < size.decoderLayers(); i++) {
      String layer = "decoder.layers." + i + ".";
      x = selfAttention(Side.TREE, x, layer, mask);
      x = crossAttention(x, layer + "encoder_attn", memory.apply(i));
      x = feedForward(x, layer);
    }
    return x;
  }

  @Override
  public String logits(String states) throws IOException {
    String logits = builder.products().linear(states, builder.weights().outputLayer());
    String bias = "final_logits_bias";
    return builder.weights().has(bias) ? builder.add(logits, builder.vector(bias)) : logits;
  }

  private String positions(String side) throws IOException {
    Matrix all = builder.weights().matrix(side + ".embed_positions.weight");
    return builder.matrix(all.slice(POSITION_OFFSET, all.rows() - POSITION_OFFSET));
  }

  private String embed(String embeddings, String tokens, String positions, String side)
      throws IOException {
    String words = graph.apply("Gather", embeddings, tokens);
    String scaled = graph.apply("Mul", words, graph.scalar(config.embeddingScale()));
    return norm(builder.add(scaled, positions), side + ".layernorm_embedding");
  }

  private String selfAttention(Side side, String x, String layer, Bias mask) throws IOException {
    String name = layer + "self_attn";
    String queries = affine(x, name + ".q_proj");
    return addAndNorm(x, attention.self(side, queries, memory(x, name), mask, scale()), name);
  }

  private String crossAttention(String x, String name, Memory source) throws IOException {
    return addAndNorm(x, attention.cross(affine(x, name + ".q_proj"), source, scale()), name);
  }

  private float scale() {
    return (float) Math.pow(size.headWidth(), -0.5);
  }

  private Memory memory(String x, String name) throws IOException {
    return new Memory(affine(x, name + ".k_proj"), affine(x, name + ".v_proj"));
  }

  private String addAndNorm(String x, String mixed, String name) throws IOException {
    return norm(builder.add(x, affine(mixed, name + ".out_proj")), name + "_layer_norm");
  }

  private String feedForward(String x, String layer) throws IOException {
    String middle = config.activation().apply(graph, affine(x, layer + "fc1"));
    return norm(builder.add(x, affine(middle, layer + "fc2")), layer + "final_layer_norm");
  }

  private String affine(String x, String name) throws IOException {
    return builder.add(builder.linear(x, name), builder.vector(name + ".bias"));
  }

  private String norm(String x, String name) throws IOException {
    return graph
        .op(
            "LayerNormalization",
            x,
            builder.vector(name + ".weight"),
            builder.vector(name + ".bias"))
        .with("epsilon", EPSILON)
        .out();
  }
}
