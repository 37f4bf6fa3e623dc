package io.promptrank.model.runtime;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.protobuf.ByteString;
import io.promptrank.model.graph.Graph;
import io.promptrank.model.graph.Tensor.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** One of t5-base's int8 products and nothing else: the most that a core can do in the runtime. */
public final class MatrixRate implements AutoCloseable {
  private static final int ROWS = 256;
  private static final int WIDTH = 768;
  private static final int OUTPUTS = 3072;
  public static final long MULTIPLY_ADDS = (long) ROWS * WIDTH * OUTPUTS;

  private final Session session;

  public MatrixRate() throws IOException {
    Graph graph = new Graph();
    String rows =
        graph.apply(
            "Gather",
            bytes(graph, DataType.UINT8, ROWS, WIDTH),
            graph.input("rows", DataType.INT64));
    String weights = bytes(graph, DataType.INT8, WIDTH, OUTPUTS);
    String one = graph.scalar(1);
    graph.output(
        "product",
        graph
            .runtimeOp("MatMulIntegerToFloat", rows, weights, one, one, graph.unsignedByte(128))
            .out());
    Path file = Files.createTempFile("product", ".onnx");
    try {
      graph.write(file);
      session = new Session(file, false).await();
    } finally {
      Files.delete(file);
    }
  }

  private static String bytes(Graph graph, DataType type, int rows, int columns) {
    byte[] values = new byte[rows * columns];
    new Random(1).nextBytes(values);
    return graph.constant(
        Graph.tensor(type, rows, columns).setRawData(ByteString.copyFrom(values)));
  }

  public void multiply() {
    session.run(Map.of("rows", Longs.vector(IntStream.range(0, ROWS).toArray()))).close();
  }

  @Override
  public void close() {
    session.close();
  }
}
