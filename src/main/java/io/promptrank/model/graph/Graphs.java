package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.graph.Attention.Memory;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Builds a model as two ONNX graphs for a CPU, or as one for a GPU.
 *
 * <p>Each takes the {@link Rows} of several documents. The encoder takes their {@code tokens} and
 * gives each decoder layer's cross-attention keys and values. The decoder takes those, a tree's
 * nodes as {@code tokens}, and the {@linkplain Architecture#treeInputs tree's shape}. It runs the
 * output layer on the nodes in {@code rows}, and gives the {@code log_probs} of the (index in rows,
 * token) pairs in {@code wanted}.
 *
 * <p>The Java API cannot keep tensors on a GPU between calls, so the whole graph takes the
 * encoder's tokens as {@code source}, in place of the keys and values.
 */
public final class Graphs {
  /** Part of the cached folder's name: raise it with any change to a graph's numbers or inputs. */
  public static final int VERSION = 3;

  /** Its graphs take one document, and leave out the inputs that tell several apart. */
  public static final int UNBATCHED_VERSION = 1;

  public static final String ENCODER = "encoder.onnx";
  public static final String DECODER = "decoder.onnx";
  public static final String WHOLE = "whole.onnx";

  private final Graph graph;
  private final Architecture.Layers layers;
  private final String embeddings;

  private Graphs(
      Architecture architecture,
      LayerBuilder builder,
      Batching batching,
      TensorProto.Builder embeddings) {
    Dimensions size = architecture.size();
    this.graph = builder.graph();
    this.layers = architecture.layers(builder, batching.in(graph, size.heads(), size.headWidth()));
    this.embeddings = graph.constant(embeddings);
  }

  public static void write(
      Architecture architecture, ModelFiles files, Engine engine, Path folder, Progress progress)
      throws IOException {
    String task = "Preparing the model";
    try (Checkpoint weights = Checkpoint.open(files)) {
      long total = weights.bytes();
      AtomicLong done = new AtomicLong();
      try (WeightsFile file =
          new WeightsFile(
              folder.resolve("weights.bin"),
              count ->
                  progress.report(
                      task, Math.min(total - 1, done.addAndGet(count * Float.BYTES)), total))) {
        Matrix table = weights.embeddings();
        TensorProto.Builder shared = file.floats(table, table.rows(), table.columns());
        Supplier<Graphs> fresh =
            () ->
                new Graphs(
                    architecture,
                    LayerBuilder.of(weights, file, engine),
                    engine.batching(),
                    shared);
        if (engine == Engine.CUDA) {
          fresh.get().whole().write(folder.resolve(WHOLE));
        } else {
          fresh.get().encoder().write(folder.resolve(ENCODER));
          fresh.get().decoder().write(folder.resolve(DECODER));
        }
      }
      progress.report(task, total, total);
    }
  }

  private Graph encoder() throws IOException {
    List<Memory> memory = layers.encode(embeddings, graph.input("tokens", DataType.INT64));
    for (int i = 0; i < memory.size(); i++) {
      graph.output("keys" + i, memory.get(i).keys());
      graph.output("values" + i, memory.get(i).values());
    }
    return graph;
  }

  private Graph decoder() throws IOException {
    return decode(
        i ->
            new Memory(
                graph.input("keys" + i, DataType.FLOAT),
                graph.input("values" + i, DataType.FLOAT)));
  }

  private Graph whole() throws IOException {
    List<Memory> memory = layers.encode(embeddings, graph.input("source", DataType.INT64));
    return decode(memory::get);
  }

  private Graph decode(IntFunction<Memory> memory) throws IOException {
    String states = layers.decode(embeddings, graph.input("tokens", DataType.INT64), memory);
    String logits =
        layers.logits(graph.apply("Gather", states, graph.input("rows", DataType.INT64)));
    String logProbs = graph.apply("LogSoftmax", logits);
    graph.output(
        "log_probs", graph.apply("GatherND", logProbs, graph.input("wanted", DataType.INT64)));
    return graph;
  }
}
