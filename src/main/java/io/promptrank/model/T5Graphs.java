package io.promptrank.model;

import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;

/**
 * Builds T5 as two ONNX graphs for a CPU, or as one for a GPU.
 *
 * <p>The encoder takes {@code tokens} and gives each decoder layer's cross-attention keys and
 * values. The decoder takes those, a tree's nodes as {@code tokens}, and {@code buckets}, which
 * says for each pair of nodes how far apart they are or that one may not see the other. It runs the
 * output layer on the nodes in {@code rows}, and gives the {@code log_probs} of the (index in rows,
 * token) pairs in {@code wanted}.
 *
 * <p>The Java API cannot keep tensors on a GPU between calls, so the whole graph takes the
 * encoder's tokens as {@code source}, in place of the keys and values.
 */
final class T5Graphs {
  /** Part of the cached folder's name: raise it with any change to the graphs. */
  static final int VERSION = 1;

  static final String ENCODER = "encoder.onnx";
  static final String DECODER = "decoder.onnx";
  static final String WHOLE = "whole.onnx";

  private static final float MASKED = -1e9f;

  /** What one layer attends to. */
  private record Memory(String keys, String values) {}

  private final T5Config config;
  private final Safetensors weights;
  private final WeightsFile file;
  private final Graph graph = new Graph();
  private final Products products;

  private T5Graphs(T5Config config, Safetensors weights, WeightsFile file, boolean int8) {
    this.config = config;
    this.weights = weights;
    this.file = file;
    this.products = int8 ? new Int8Products(graph, file) : new FloatProducts(graph, file);
  }

  static void write(
      T5Config config, Path safetensors, Engine engine, Path folder, Progress progress)
      throws IOException {
    String task = "Preparing the model";
    long total = Files.size(safetensors);
    AtomicLong done = new AtomicLong();
    try (Safetensors weights = new Safetensors(safetensors);
        WeightsFile file =
            new WeightsFile(
                folder.resolve("weights.bin"),
                count ->
                    progress.report(
                        task, Math.min(total - 1, done.addAndGet(count * Float.BYTES)), total))) {
      Matrix table = weights.matrix("shared.weight");
      TensorProto.Builder embeddings = file.floats(table, table.rows(), table.columns());
      boolean int8 = engine == Engine.INT8;
      T5Graphs first = new T5Graphs(config, weights, file, int8);
      if (engine == Engine.CUDA) {
        first.whole(embeddings).write(folder.resolve(WHOLE));
      } else {
        first.encoder(embeddings).write(folder.resolve(ENCODER));
        new T5Graphs(config, weights, file, int8)
            .decoder(embeddings)
            .write(folder.resolve(DECODER));
      }
    }
    progress.report(task, total, total);
  }

  private Graph encoder(TensorProto.Builder embeddings) throws IOException {
    List<Memory> layers = encode(graph.constant(embeddings), "tokens");
    for (int i = 0; i < layers.size(); i++) {
      graph.output("keys" + i, byHead(layers.get(i).keys()));
      graph.output("values" + i, byHead(layers.get(i).values()));
    }
    return graph;
  }

  private Graph decoder(TensorProto.Builder embeddings) throws IOException {
    return decode(
        graph.constant(embeddings),
        i ->
            new Memory(
                graph.input("keys" + i, DataType.FLOAT),
                graph.input("values" + i, DataType.FLOAT)));
  }

  private Graph whole(TensorProto.Builder embeddings) throws IOException {
    String table = graph.constant(embeddings);
    List<Memory> layers = encode(table, "source");
    return decode(
        table, i -> new Memory(batched(layers.get(i).keys()), batched(layers.get(i).values())));
  }

  private List<Memory> encode(String embeddings, String input) throws IOException {
    String tokens = graph.input(input, DataType.INT64);
    String x = graph.apply("Gather", embeddings, tokens);
    String bias = encoderBias(graph.apply("Shape", tokens));
    for (int i = 0; i < config.encoderLayers(); i++) {
      String layer = "encoder.block." + i + ".layer.";
      x = add(x, selfAttention(norm(x, layer + "0.layer_norm"), layer + "0.SelfAttention", bias));
      x = add(x, feedForward(norm(x, layer + "1.layer_norm"), layer + "1.DenseReluDense"));
    }
    String memory = norm(x, "encoder.final_layer_norm");
    List<Memory> layers = new ArrayList<>();
    for (int i = 0; i < config.decoderLayers(); i++) {
      String attention = "decoder.block." + i + ".layer.1.EncDecAttention";
      layers.add(new Memory(linear(memory, attention + ".k"), linear(memory, attention + ".v")));
    }
    return layers;
  }

  private Graph decode(String embeddings, IntFunction<Memory> memory) throws IOException {
    String x = graph.apply("Gather", embeddings, graph.input("tokens", DataType.INT64));
    String bias = decoderBias(graph.input("buckets", DataType.INT64));
    for (int i = 0; i < config.decoderLayers(); i++) {
      String layer = "decoder.block." + i + ".layer.";
      x = add(x, selfAttention(norm(x, layer + "0.layer_norm"), layer + "0.SelfAttention", bias));
      x =
          add(
              x,
              attention(
                  norm(x, layer + "1.layer_norm"),
                  layer + "1.EncDecAttention",
                  memory.apply(i),
                  ""));
      x = add(x, feedForward(norm(x, layer + "2.layer_norm"), layer + "2.DenseReluDense"));
    }
    x = graph.apply("Gather", x, graph.input("rows", DataType.INT64));
    Matrix head = weights.matrix("shared.weight").times((float) Math.pow(config.width(), -0.5));
    String logits = products.linear(norm(x, "decoder.final_layer_norm"), head);
    String logProbs = graph.apply("LogSoftmax", logits);
    graph.output(
        "log_probs", graph.apply("GatherND", logProbs, graph.input("wanted", DataType.INT64)));
    return graph;
  }

  private String selfAttention(String x, String name, String bias) throws IOException {
    String keys = batched(linear(x, name + ".k"));
    String values = batched(linear(x, name + ".v"));
    return attention(x, name, new Memory(keys, values), bias);
  }

  private String attention(String x, String name, Memory memory, String bias) throws IOException {
    String queries = batched(linear(x, name + ".q"));
    String mixed =
        graph
            .runtimeOp("MultiHeadAttention", queries, memory.keys(), memory.values(), "", "", bias)
            .with("num_heads", config.heads())
            .with("scale", 1f)
            .out();
    return linear(graph.apply("Squeeze", mixed, graph.longs(0)), name + ".o");
  }

  private String feedForward(String x, String name) throws IOException {
    return products.reluBetween(
        x, weights.matrix(name + ".wi.weight"), weights.matrix(name + ".wo.weight"));
  }

  /** The corner of a table for the longest input: far quicker than a gather for each pair. */
  private String encoderBias(String length) throws IOException {
    int size = T5.MAX_SOURCE_TOKENS;
    float[][] byHead = biases("encoder");
    int[] buckets = new int[2 * size];
    for (int offset = -size; offset < size; offset++) {
      buckets[size + offset] = config.encoderBucket(offset);
    }
    Matrix table =
        new Matrix(
            config.heads() * size,
            size,
            row -> {
              float[] values = new float[size];
              for (int key = 0; key < size; key++) {
                values[key] = byHead[row / size][buckets[size + key - row % size]];
              }
              return values;
            });
    String whole = graph.constant(file.floats(table, 1, config.heads(), size, size));
    String ends = graph.op("Concat", length, length).with("axis", 0).out();
    return graph.apply("Slice", whole, graph.longs(0, 0), ends, graph.longs(2, 3));
  }

  private String decoderBias(String buckets) throws IOException {
    float[][] byHead = biases("decoder");
    Matrix table = new Matrix(config.heads(), config.buckets() + 1, head -> byHead[head]);
    String constant = graph.constant(file.floats(table, 1, table.rows(), table.columns()));
    return graph.op("Gather", constant, buckets).with("axis", 2).out();
  }

  /** Each head's bias for each bucket, and for one more bucket that hides a key. */
  private float[][] biases(String side) throws IOException {
    Matrix byBucket =
        weights.matrix(side + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight");
    float[][] byHead = new float[config.heads()][config.buckets() + 1];
    for (int head = 0; head < config.heads(); head++) {
      for (int bucket = 0; bucket < config.buckets(); bucket++) {
        byHead[head][bucket] = byBucket.row(bucket)[head];
      }
      byHead[head][config.buckets()] = MASKED;
    }
    return byHead;
  }

  private String norm(String x, String name) throws IOException {
    String scale = graph.constant(file.vector(weights.matrix(name + ".weight").row(0)));
    return graph
        .op("SimplifiedLayerNormalization", x, scale)
        .with("epsilon", config.epsilon())
        .with("axis", -1)
        .out();
  }

  private String linear(String x, String name) throws IOException {
    return products.linear(x, weights.matrix(name + ".weight"));
  }

  private String add(String x, String y) {
    return graph.apply("Add", x, y);
  }

  private String batched(String x) {
    return graph.apply("Unsqueeze", x, graph.longs(0));
  }

  /** {@code [1, heads, rows, headWidth]}, which attention reads without a copy. */
  private String byHead(String x) {
    String split =
        graph.apply("Reshape", x, graph.longs(1, -1, config.heads(), config.headWidth()));
    return graph.op("Transpose", split).with("perm", List.of(0L, 2L, 1L, 3L)).out();
  }
}
