package io.promptrank.model.graph;

import io.promptrank.model.graph.Attention.Bias;
import io.promptrank.model.graph.Attention.Memory;
import io.promptrank.model.graph.Batching.Side;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** T5's layers: a norm before each block, no biases, and attention that knows distances. */
final class T5Layers implements Architecture.Layers {
  static final String BUCKETS = "buckets";

  private final T5Config config;
  private final Dimensions size;
  private final LayerBuilder builder;
  private final Graph graph;
  private final Attention attention;
  private final Checkpoint weights;

  T5Layers(T5Config config, LayerBuilder builder, Attention attention) {
    this.attention = attention;
    this.config = config;
    this.size = config.size();
    this.builder = builder;
    this.graph = builder.graph();
    this.weights = builder.weights();
  }

  @Override
  public List<Memory> encode(String embeddings, String tokens) throws IOException {
    builder.require(size, "encoder.block.0.layer.0.SelfAttention.k.weight");
    String x = graph.apply("Gather", embeddings, tokens);
    Bias bias = encoderBias();
    for (int i = 0; i < size.encoderLayers(); i++) {
      String layer = "encoder.block." + i + ".layer.";
      x = builder.add(x, selfAttention(Side.SOURCE, x, layer + "0.", bias));
      x = builder.add(x, feedForward(x, layer + "1."));
    }
    String states = norm(x, "encoder.final_layer_norm");
    List<Memory> layers = new ArrayList<>();
    for (int i = 0; i < size.decoderLayers(); i++) {
      layers.add(attention.keep(memory(states, "decoder.block." + i + ".layer.1.EncDecAttention")));
    }
    return layers;
  }

  @Override
  public String decode(String embeddings, String tokens, IntFunction<Memory> memory)
      throws IOException {
    String x = graph.apply("Gather", embeddings, tokens);
    Bias bias = decoderBias();
    for (int i = 0; i < size.decoderLayers(); i++) {
      String layer = "decoder.block." + i + ".layer.";
      x = builder.add(x, selfAttention(Side.TREE, x, layer + "0.", bias));
      x = builder.add(x, crossAttention(x, layer + "1.", memory.apply(i)));
      x = builder.add(x, feedForward(x, layer + "2."));
    }
    return x;
  }

  @Override
  public String logits(String states) throws IOException {
    float scale = config.scaledOutput() ? (float) Math.pow(size.width(), -0.5) : 1;
    return builder
        .products()
        .linear(norm(states, "decoder.final_layer_norm"), weights.outputLayer().times(scale));
  }

  private String selfAttention(Side side, String x, String block, Bias bias) throws IOException {
    String normed = norm(x, block + "layer_norm");
    String name = block + "SelfAttention";
    String queries = builder.linear(normed, name + ".q");
    return builder.linear(
        attention.self(side, queries, memory(normed, name), bias, 1), name + ".o");
  }

  private String crossAttention(String x, String block, Memory source) throws IOException {
    String name = block + "EncDecAttention";
    String queries = builder.linear(norm(x, block + "layer_norm"), name + ".q");
    return builder.linear(attention.cross(queries, source, 1), name + ".o");
  }

  private Memory memory(String x, String name) throws IOException {
    return new Memory(builder.linear(x, name + ".k"), builder.linear(x, name + ".v"));
  }

  private String feedForward(String x, String block) throws IOException {
    String normed = norm(x, block + "layer_norm");
    String name = block + "DenseReluDense.";
    if (config.activation() == Activation.RELU && !config.gated()) {
      return builder
          .products()
          .reluBetween(
              normed, weights.matrix(name + "wi.weight"), weights.matrix(name + "wo.weight"));
    }
    String middle =
        config
            .activation()
            .apply(graph, builder.linear(normed, name + (config.gated() ? "wi_0" : "wi")));
    if (config.gated()) {
      middle = graph.apply("Mul", middle, builder.linear(normed, name + "wi_1"));
    }
    return builder.linear(middle, name + "wo");
  }

  /** A table for the longest input: its corner is far quicker than a gather for each pair. */
  private Bias encoderBias() throws IOException {
    int longest = Architecture.MAX_SOURCE_TOKENS;
    float[][] byHead = biases("encoder");
    int[] buckets = new int[2 * longest];
    for (int offset = -longest; offset < longest; offset++) {
      buckets[longest + offset] = config.encoderBucket(offset);
    }
    Matrix table =
        new Matrix(
            size.heads() * longest,
            longest,
            row -> {
              float[] values = new float[longest];
              for (int key = 0; key < longest; key++) {
                values[key] = byHead[row / longest][buckets[longest + key - row % longest]];
              }
              return values;
            });
    return new Bias.ByPlace(
        graph.constant(builder.file().floats(table, 1, size.heads(), longest, longest)));
  }

  private Bias decoderBias() throws IOException {
    float[][] byHead = biases("decoder");
    return builder.pairBias(
        new Matrix(size.heads(), config.buckets() + 1, head -> byHead[head]), BUCKETS);
  }

  /** Each head's bias for each bucket, and for one more bucket that hides a key. */
  private float[][] biases(String side) throws IOException {
    Matrix byBucket =
        weights.matrix(side + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight");
    float[][] byHead = new float[size.heads()][config.buckets() + 1];
    for (int head = 0; head < size.heads(); head++) {
      for (int bucket = 0; bucket < config.buckets(); bucket++) {
        byHead[head][bucket] = byBucket.row(bucket)[head];
      }
      byHead[head][config.buckets()] = LayerBuilder.MASKED;
    }
    return byHead;
  }

  private String norm(String x, String name) throws IOException {

    return graph
        .op("SimplifiedLayerNormalization", x, builder.vector(name + ".weight"))
        .with("epsilon", config.epsilon())
        .with("axis", -1)
        .out();
  }
}
