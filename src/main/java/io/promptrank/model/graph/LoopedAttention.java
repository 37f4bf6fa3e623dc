package io.promptrank.model.graph;

import static java.util.Objects.requireNonNull;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.graph.Batching.Side;
import io.promptrank.model.graph.Tensor.Longs;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** See {@link Batching#LOOPED}. */
final class LoopedAttention implements Attention {
  private final Graph graph;
  private final int heads;
  private final int headWidth;
  private final Map<Bias, String> gathered = new HashMap<>();
  private final Map<Side, String> counts = new EnumMap<>(Side.class);

  /** One document's rows, as vectors of one. */
  private record Range(String start, String end) {}

  LoopedAttention(Graph graph, int heads, int headWidth) {
    this.graph = graph;
    this.heads = heads;
    this.headWidth = headWidth;
  }

  static Map<String, Tensor> inputs(Side side, Rows rows) {
    long[] starts = Longs.vector(rows.starts()).values();
    int count = starts.length - 1;
    return Map.of(
        side.input("starts"), new Longs(Arrays.copyOf(starts, count), count, 1),
        side.input("ends"), new Longs(Arrays.copyOfRange(starts, 1, count + 1), count, 1));
  }

  @Override
  public String self(Side side, String queries, Memory memory, Bias bias, float scale) {
    if (bias instanceof Bias.ByPair pair) {
      gathered.computeIfAbsent(
          bias,
          key -> batched(graph.op("Gather", pair.table(), pair.pairs()).with("axis", 1).out()));
    }
    return forEach(
        side,
        heads * headWidth,
        document -> {
          Range own = range(side, document);
          var keys = new Memory(rowsOf(memory.keys(), own), rowsOf(memory.values(), own));
          return attend(rowsOf(queries, own), keys, part(bias, own), scale);
        });
  }

  private String part(Bias bias, Range own) {
    if (bias instanceof Bias.None) {
      return "";
    }
    String length = graph.apply("Sub", own.end(), own.start());
    String axes = graph.longs(2, 3);
    return bias instanceof Bias.ByPlace place
        ? graph.apply("Slice", place.table(), graph.longs(0, 0), graph.join(length, length), axes)
        : graph.apply(
            "Slice",
            requireNonNull(gathered.get(bias)),
            graph.join(own.start(), graph.longs(0)),
            graph.join(own.end(), length),
            axes);
  }

  /** {@code [1, heads, rows, headWidth]}, which spares each call of the decoder a transposition. */
  @Override
  public Memory keep(Memory memory) {
    return new Memory(byHead(memory.keys()), byHead(memory.values()));
  }

  private String byHead(String x) {
    String split = graph.apply("Reshape", x, graph.longs(1, -1, heads, headWidth));
    return graph.op("Transpose", split).with("perm", List.of(0L, 2L, 1L, 3L)).out();
  }

  @Override
  public String cross(String queries, Memory kept, float scale) {
    return forEach(
        Side.TREE,
        heads * headWidth,
        document -> {
          Range source = range(Side.SOURCE, document);
          var own = new Memory(slice(kept.keys(), source, 2), slice(kept.values(), source, 2));
          return attend(rowsOf(queries, range(Side.TREE, document)), own, "", scale);
        });
  }

  @Override
  public String runningTotals(String x, int width) {
    return forEach(
        Side.SOURCE,
        width,
        document ->
            graph.apply("CumSum", slice(x, range(Side.SOURCE, document), 0), graph.index(0)));
  }

  private String forEach(Side side, int width, UnaryOperator<String> body) {
    String count =
        counts.computeIfAbsent(
            side, key -> graph.apply("Size", graph.input(side.input("starts"), DataType.INT64)));
    return graph.concatenate(count, width, body);
  }

  private Range range(Side side, String document) {
    return new Range(
        graph.apply("Gather", graph.input(side.input("starts"), DataType.INT64), document),
        graph.apply("Gather", graph.input(side.input("ends"), DataType.INT64), document));
  }

  private String attend(String queries, Memory memory, String bias, float scale) {
    String mixed = Attention.kernel(graph, queries, memory, bias, heads, scale);
    return graph.apply("Squeeze", mixed, graph.longs(0));
  }

  private String rowsOf(String x, Range range) {
    return batched(slice(x, range, 0));
  }

  private String slice(String x, Range range, int axis) {
    return graph.apply("Slice", x, range.start(), range.end(), graph.longs(axis));
  }

  private String batched(String x) {
    return graph.apply("Unsqueeze", x, graph.longs(0));
  }
}
