package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.store.Matrix;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Builds a graph that holds many vectors in int8, and gives their {@code products} with {@code
 * queries}.
 */
public final class CosineGraph {
  public static final String FILE = "cosines.onnx";

  private CosineGraph() {}

  /** It reads each row once, in order. */
  public static void write(Matrix vectors, Path folder) throws IOException {
    try (WeightsFile file = new WeightsFile(folder.resolve("weights.bin"), count -> {})) {
      Graph graph = new Graph();
      graph.output(
          "products",
          new Int8Products(graph, file).linear(graph.input("queries", DataType.FLOAT), vectors));
      graph.write(folder.resolve(FILE));
    }
  }
}
