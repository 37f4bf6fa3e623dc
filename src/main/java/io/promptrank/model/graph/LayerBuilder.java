package io.promptrank.model.graph;

import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import java.io.IOException;

/** One graph under construction, with its weights and the steps that every architecture takes. */
record LayerBuilder(Graph graph, Checkpoint weights, WeightsFile file, Products products) {
  /** Added to the attention that a node would pay to one that it may not see. */
  static final float MASKED = -1e9f;

  /** What one layer attends to. */
  record Memory(String keys, String values) {}

  static LayerBuilder of(Checkpoint weights, WeightsFile file, Engine engine) {
    Graph graph = new Graph();
    Products products =
        engine == Engine.INT8 ? new Int8Products(graph, file) : new Products(graph, file);
    return new LayerBuilder(graph, weights, file, products);
  }

  /** Fails unless the embeddings, and the attention whose first keys are named, have this size. */
  void require(Dimensions size, String keys) throws IOException {
    weights.require(weights.embeddingsName(), size.vocabulary(), size.width());
    weights.require(keys, size.heads() * size.headWidth(), size.width());
  }

  /** The product with the weights of a layer. */
  String linear(String x, String layer) throws IOException {
    return products.linear(x, weights.matrix(layer + ".weight"));
  }

  String vector(String name) throws IOException {
    return graph.constant(file.vector(weights.matrix(name).row(0)));
  }

  String add(String x, String y) {
    return graph.apply("Add", x, y);
  }

  /** The memory must be {@link #batched}. {@code bias} may be empty. */
  String attention(String queries, Memory memory, String bias, int heads, float scale) {
    String mixed =
        graph
            .runtimeOp(
                "MultiHeadAttention",
                batched(queries),
                memory.keys(),
                memory.values(),
                "",
                "",
                bias)
            .with("num_heads", heads)
            .with("scale", scale)
            .out();
    return graph.apply("Squeeze", mixed, graph.longs(0));
  }

  /**
   * Attention's bias for each pair of nodes: the column of {@code byHead} that {@code pairs} names.
   */
  String pairBias(Matrix byHead, String pairs) throws IOException {
    String table = graph.constant(file.floats(byHead, 1, byHead.rows(), byHead.columns()));
    return graph.op("Gather", table, pairs).with("axis", 2).out();
  }

  Memory batched(Memory memory) {
    return new Memory(batched(memory.keys()), batched(memory.values()));
  }

  String batched(String x) {
    return graph.apply("Unsqueeze", x, graph.longs(0));
  }
}
