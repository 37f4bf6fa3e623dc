package io.promptrank.model.graph;

import io.promptrank.model.store.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Builds the span model's base, unchanged, as a sentence model.
 *
 * <p>It takes the {@link Rows} of several texts, and gives every word's last {@code states}.
 */
public final class SentenceGraph {
  /**
   * Part of the cached folder's name: raise it with any change to the graph's numbers or inputs.
   */
  public static final int VERSION = 4;

  public static final String FILE = "sentences.onnx";

  private SentenceGraph() {}

  /** Labels and phrases are so short that a step for each would cost more than their attention. */
  public static Batching batching(Engine engine) {
    return engine == Engine.CUDA ? engine.batching() : Batching.GROUPED;
  }

  public static void write(BertConfig config, Checkpoint base, Engine engine, Path folder)
      throws IOException {
    try (WeightsFile file = new WeightsFile(folder.resolve("weights.bin"), count -> {})) {
      LayerBuilder builder = LayerBuilder.of(base, file, engine);
      Graph graph = builder.graph();
      Attention attention = batching(engine).in(graph, config.heads(), config.headWidth());
      graph.output("states", new BertLayers(config, builder, attention, null).encode());
      graph.write(folder.resolve(FILE));
    }
  }
}
