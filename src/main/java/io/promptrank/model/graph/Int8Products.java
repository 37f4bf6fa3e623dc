package io.promptrank.model.graph;

import io.promptrank.model.store.Matrix;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Products in int8. Each row of activations has a scale of its own, so that a row's result cannot
 * depend on its neighbours; each output has a scale for its weights.
 */
final class Int8Products extends Products {
  // Weights stay within ±63: without VNNI, the sum of two u8×s8 products saturates at 16 bits.
  private static final int WEIGHT_RANGE = 63;
  private static final float SMALLEST = 1e-9f;
  private static final float GELU_DEPTH = 0.17f;

  /** Activations as bytes, with a {@code [rows, 1]} scale. */
  private record Bytes(String values, String zero, String scale) {}

  private final Map<String, Bytes> quantised = new HashMap<>();

  Int8Products(Graph graph, WeightsFile file) {
    super(graph, file);
  }

  @Override
  String linear(String x, Matrix weights) throws IOException {
    return product(quantised.computeIfAbsent(x, this::signed), weights);
  }

  /**
   * The approximation by tanh takes half the time, and errs far less than a step of int8. A GELU
   * falls only a little below zero, which saves a pass for the absolute values.
   */
  @Override
  String afterGelu(String x, String bias, Matrix weights) throws IOException {
    String middle = graph.runtimeOp("FastGelu", x, bias).out();
    return product(signed(middle, rowScale(middle, GELU_DEPTH, 127)), weights);
  }

  private String product(Bytes x, Matrix weights) throws IOException {
    return graph.apply("Mul", unscaledProduct(x, weights), x.scale());
  }

  /**
   * The wide middle of the layer is read twice and never rescaled: saturation at zero is the ReLU,
   * and a positive row scale passes through a ReLU, so it can be applied at the end.
   */
  @Override
  String reluBetween(String x, Matrix inner, Matrix outer) throws IOException {
    Bytes bytes = signed(x);
    Bytes middle = positive(unscaledProduct(bytes, inner));
    return graph.apply(
        "Mul", unscaledProduct(middle, outer), graph.apply("Mul", bytes.scale(), middle.scale()));
  }

  private Bytes signed(String x) {
    return signed(x, rowScale(graph.apply("Abs", x), SMALLEST, 127));
  }

  private Bytes signed(String x, String scale) {
    String flat = graph.apply("Reshape", scale, graph.longs(-1));
    String zero = graph.unsignedByte(128);
    String zeros = graph.apply("Expand", zero, graph.apply("Shape", flat));
    return new Bytes(graph.op("QuantizeLinear", x, flat, zeros).with("axis", 0).out(), zero, scale);
  }

  private Bytes positive(String x) {
    String scale = rowScale(x, SMALLEST, 255);
    String flat = graph.apply("Reshape", scale, graph.longs(-1));
    return new Bytes(
        graph.op("QuantizeLinear", x, flat).with("axis", 0).out(), graph.unsignedByte(0), scale);
  }

  private String rowScale(String x, float least, int steps) {
    String largest = graph.apply("ReduceMax", x, graph.longs(-1));
    return graph.apply(
        "Mul", graph.apply("Clip", largest, graph.scalar(least)), graph.scalar(1f / steps));
  }

  private String unscaledProduct(Bytes x, Matrix weights) throws IOException {
    int outputs = weights.rows();
    byte[] transposed = new byte[outputs * weights.columns()];
    float[] scales = new float[outputs];
    for (int output = 0; output < outputs; output++) {
      float[] row = weights.row(output);
      float largest = SMALLEST;
      for (float weight : row) {
        largest = Math.max(largest, Math.abs(weight));
      }
      scales[output] = largest / WEIGHT_RANGE;
      for (int i = 0; i < row.length; i++) {
        transposed[i * outputs + output] = (byte) Math.round(row[i] / scales[output]);
      }
    }
    return graph
        .runtimeOp(
            "MatMulIntegerToFloat",
            x.values(),
            graph.constant(file.signedBytes(transposed, weights.columns(), outputs)),
            graph.scalar(1),
            graph.constant(file.vector(scales)),
            x.zero())
        .out();
  }
}
