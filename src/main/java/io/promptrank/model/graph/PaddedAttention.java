package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.graph.Batching.Side;
import io.promptrank.model.graph.Tensor.Longs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** See {@link Batching#PADDED}. Only attention pays for the padding, and no product does. */
final class PaddedAttention implements Attention {
  private final Graph graph;
  private final int heads;
  private final int headWidth;

  /** Every layer has the same biases, so each is made once. */
  private final Map<List<Object>, String> biases = new HashMap<>();

  PaddedAttention(Graph graph, int heads, int headWidth) {
    this.graph = graph;
    this.heads = heads;
    this.headWidth = headWidth;
  }

  /** The row in each slot, and the slot of each row. Spare slots repeat the first row, masked. */
  static Map<String, Tensor> inputs(Side side, Rows rows, int width) {
    int count = rows.lengths().length;

    long[] inSlot = new long[count * width];
    long[] slots = new long[rows.total()];
    float[] mask = new float[count * width];
    int row = 0;
    for (int document = 0; document < count; document++) {
      int from = document * width;
      int to = from + rows.lengths()[document];
      Arrays.fill(inSlot, to, from + width, row);
      Arrays.fill(mask, to, from + width, LayerBuilder.MASKED);
      for (int slot = from; slot < to; slot++) {
        inSlot[slot] = row;
        slots[row++] = slot;
      }
    }
    Map<String, Tensor> inputs = new HashMap<>();
    inputs.put(side.input("rows"), new Longs(inSlot, count, width));
    inputs.put(side.input("slots"), new Longs(slots, slots.length));
    if (side == Side.SOURCE) {
      inputs.put(side.input("mask"), new Tensor.Floats(mask, count, 1, 1, width));
    }
    return inputs;
  }

  @Override
  public String self(Side side, String queries, Memory memory, Bias bias, float scale) {
    var keys = new Memory(padded(memory.keys(), side), padded(memory.values(), side));
    return attend(side, queries, keys, bias, scale);
  }

  @Override
  public Memory keep(Memory memory) {
    return new Memory(padded(memory.keys(), Side.SOURCE), padded(memory.values(), Side.SOURCE));
  }

  @Override
  public String cross(String queries, Memory kept, float scale) {
    return attend(Side.TREE, queries, kept, NO_BIAS, scale);
  }

  @Override
  public String runningTotals(String x, int width) {
    String totals = graph.apply("CumSum", padded(x, Side.SOURCE), graph.index(1));
    return unpadded(totals, Side.SOURCE, width);
  }

  private String attend(Side side, String queries, Memory memory, Bias bias, float scale) {
    String added = biases.computeIfAbsent(List.of(side, bias), key -> masked(side, bias));
    String mixed = Attention.kernel(graph, padded(queries, side), memory, added, heads, scale);
    return unpadded(mixed, side, heads * headWidth);
  }

  private String masked(Side side, Bias bias) {
    if (bias instanceof Bias.ByPair pair) {
      String byHead =
          graph.op("Gather", pair.table(), padded(pair.pairs(), side)).with("axis", 1).out();
      return graph.op("Transpose", byHead).with("perm", List.of(1L, 0L, 2L, 3L)).out();
    }
    String mask = graph.input(Side.SOURCE.input("mask"), DataType.FLOAT);
    String width = graph.size(graph.input(side.input("rows"), DataType.INT64), 1);
    if (bias instanceof Bias.ByPlace place) {
      String corner =
          graph.apply(
              "Slice",
              place.table(),
              graph.longs(0, 0),
              graph.join(width, width),
              graph.longs(2, 3));
      return graph.apply("Add", corner, mask);
    }
    return graph.apply("Expand", mask, graph.join(width, graph.longs(1)));
  }

  private String padded(String x, Side side) {
    return graph.apply("Gather", x, graph.input(side.input("rows"), DataType.INT64));
  }

  private String unpadded(String x, Side side, int width) {
    return graph.apply(
        "Gather",
        graph.apply("Reshape", x, graph.longs(-1, width)),
        graph.input(side.input("slots"), DataType.INT64));
  }
}
