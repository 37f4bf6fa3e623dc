package io.promptrank.model;

import java.io.IOException;

/** Products in fp32, which give the model's own numbers. */
record FloatProducts(Graph graph, WeightsFile file) implements Products {

  @Override
  public String linear(String x, Matrix weights) throws IOException {
    String constant = graph.constant(file.floats(weights, weights.rows(), weights.columns()));
    return graph.op("Gemm", x, constant).with("transB", 1).out();
  }

  @Override
  public String reluBetween(String x, Matrix inner, Matrix outer) throws IOException {
    return linear(graph.apply("Relu", linear(x, inner)), outer);
  }
}
