package io.promptrank.model.graph;

import io.promptrank.model.store.Matrix;
import java.io.IOException;

/**
 * Adds matrix products to a graph, in fp32, which gives the model's own numbers. Activations are
 * {@code [rows, width]}.
 */
sealed class Products permits Int8Products {
  final Graph graph;
  final WeightsFile file;

  Products(Graph graph, WeightsFile file) {
    this.graph = graph;
    this.file = file;
  }

  /** {@code x · weightsᵀ}. */
  String linear(String x, Matrix weights) throws IOException {
    String constant = graph.constant(file.floats(weights, weights.rows(), weights.columns()));
    return graph.op("Gemm", x, constant).with("transB", 1).out();
  }

  /** {@code gelu(x + bias) · weightsᵀ}. */
  String afterGelu(String x, String bias, Matrix weights) throws IOException {
    return linear(graph.runtimeOp("BiasGelu", x, bias).out(), weights);
  }

  /** {@code relu(x · innerᵀ) · outerᵀ}. */
  String reluBetween(String x, Matrix inner, Matrix outer) throws IOException {
    return linear(graph.apply("Relu", linear(x, inner)), outer);
  }
}
