package io.promptrank.model.graph;

import io.promptrank.model.graph.Batching.Side;

/** Adds to a graph the steps in which a row reads the other rows of its own document. */
sealed interface Attention permits LoopedAttention, PaddedAttention {
  /** What one layer attends to. */
  record Memory(String keys, String values) {}

  /** What is added to the scores. */
  sealed interface Bias {
    record None() implements Bias {}

    /** {@code [1, heads, n, n]} for the longest text, of which a document takes the corner. */
    record ByPlace(String table) implements Bias {}

    /**
     * The column of {@code [heads, n]} that {@code pairs} names, for each row and each place in
     * that row's document. It must hide the places past the document's end.
     */
    record ByPair(String table, String pairs) implements Bias {}
  }

  Bias NO_BIAS = new Bias.None();

  /** Among the rows of one side. */
  String self(Side side, String queries, Memory memory, Bias bias, float scale);

  /** The source's keys and values, in the form that {@link #cross} reads. */
  Memory keep(Memory memory);

  /** From the tree to the source. */
  String cross(String queries, Memory kept, float scale);

  /** For each row of the source, the sum of its document's rows up to it. */
  String runningTotals(String x, int width);

  /** On tensors of {@code [documents, rows, width]}. {@code bias} may be empty. */
  static String kernel(
      Graph graph, String queries, Memory memory, String bias, int heads, float scale) {
    return graph
        .runtimeOp("MultiHeadAttention", queries, memory.keys(), memory.values(), "", "", bias)
        .with("num_heads", heads)
        .with("scale", scale)
        .out();
  }
}
