package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import java.io.IOException;

/** One graph under construction, with its weights and the steps that every architecture takes. */
record LayerBuilder(Graph graph, Checkpoint weights, WeightsFile file, Products products) {
  /** Added to the attention that a node would pay to one that it may not see. */
  static final float MASKED = -1e9f;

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

  /** The column of {@code byHead} that the input {@code pairs} names, for each pair of nodes. */
  Attention.Bias pairBias(Matrix byHead, String pairs) throws IOException {
    return new Attention.Bias.ByPair(matrix(byHead), graph.input(pairs, DataType.INT64));
  }

  String matrix(Matrix matrix) throws IOException {
    return graph.constant(file.floats(matrix, matrix.rows(), matrix.columns()));
  }
}
