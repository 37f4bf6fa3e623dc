package io.promptrank.model.graph;

/** The function between the products of a feed-forward layer. */
enum Activation {
  RELU,
  GELU,
  /** GELU's approximation by tanh, which a model must be run with if it was trained with it. */
  TANH_GELU;

  String apply(Graph graph, String x) {
    return switch (this) {
      case RELU -> graph.apply("Relu", x);
      case GELU -> graph.runtimeOp("Gelu", x).out();
      case TANH_GELU -> graph.runtimeOp("FastGelu", x).out();
    };
  }
}
