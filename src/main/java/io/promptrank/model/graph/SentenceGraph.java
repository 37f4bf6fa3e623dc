package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Builds the span model's base, unchanged, as a sentence model.
 *
 * <p>Several texts go through it as one run of {@code words}, each with its own {@code places}. The
 * {@code mask} keeps them apart. It gives every word's last {@code states}.
 */
public final class SentenceGraph {
  /**
   * Part of the cached folder's name: raise it with any change to the graph's numbers or inputs.
   */
  public static final int VERSION = 1;

  public static final String FILE = "sentences.onnx";
  public static final float MASKED = LayerBuilder.MASKED;

  private SentenceGraph() {}

  public static void write(BertConfig config, Checkpoint base, Engine engine, Path folder)
      throws IOException {
    try (WeightsFile file = new WeightsFile(folder.resolve("weights.bin"), count -> {})) {
      LayerBuilder builder = LayerBuilder.of(base, file, engine);
      Graph graph = builder.graph();
      Matrix table = base.matrix(BertLayers.PLACES);
      String places =
          graph.apply(
              "Gather",
              graph.constant(file.floats(table, table.rows(), table.columns())),
              graph.input("places", DataType.INT64));
      graph.output(
          "states",
          new BertLayers(config, builder, null)
              .encode(
                  graph.input("words", DataType.FLOAT),
                  places,
                  graph.input("mask", DataType.FLOAT),
                  config.layers()));
      graph.write(folder.resolve(FILE));
    }
  }
}
