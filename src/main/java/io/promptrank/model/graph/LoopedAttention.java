package io.promptrank.model.graph;

import static com.google.common.base.Preconditions.checkArgument;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.graph.Batching.Side;
import io.promptrank.model.graph.Tensor.Longs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** See {@link Batching#LOOPED} and {@link Batching#GROUPED}. */
final class LoopedAttention implements Attention {
  private final Graph graph;
  private final int heads;
  private final int headWidth;
  private final boolean grouped;

  /** Every layer has the same biases, so each is made once. */
  private final Map<Bias, String> biases = new HashMap<>();

  /** One document's rows, as vectors of one. */
  private record Range(String start, String end) {}

  LoopedAttention(Graph graph, int heads, int headWidth, boolean grouped) {
    this.graph = graph;
    this.heads = heads;
    this.headWidth = headWidth;
    this.grouped = grouped;
  }

  static Map<String, Tensor> inputs(Side side, Rows rows) {
    long[] starts = Longs.vector(rows.starts()).values();
    int count = starts.length - 1;
    return Map.of(
        side.input("starts"), new Longs(Arrays.copyOf(starts, count), count, 1),
        side.input("ends"), new Longs(Arrays.copyOfRange(starts, 1, count + 1), count, 1));
  }

  /** Each group is cut out as one document is, and has the length of its texts too. */
  static Map<String, Tensor> groups(Side side, Rows rows) {
    int[] lengths = rows.lengths();
    int[] firsts =
        IntStream.range(0, lengths.length)
            .filter(i -> i == 0 || lengths[i] != lengths[i - 1])
            .toArray();
    int[] starts = rows.starts();
    int[] sizes = new int[firsts.length];
    long[] each = new long[firsts.length];
    for (int group = 0; group < firsts.length; group++) {
      int next = group + 1 < firsts.length ? firsts[group + 1] : lengths.length;
      sizes[group] = starts[next] - starts[firsts[group]];
      each[group] = lengths[firsts[group]];
    }
    Map<String, Tensor> inputs = new HashMap<>(inputs(side, new Rows(sizes)));
    inputs.put(side.input("lengths"), new Longs(each, each.length, 1));
    return inputs;
  }

  @Override
  public String self(Side side, String queries, Memory memory, Bias bias, float scale) {
    String all = biases.computeIfAbsent(bias, key -> forLongest(side, bias));
    String asking = batched(queries);
    var asked = new Memory(batched(memory.keys()), batched(memory.values()));
    if (grouped) {
      checkArgument(bias instanceof Bias.None, "A group has no bias.");
      return graph.apply(
          "Squeeze",
          graph.concatenate(
              count(side), heads * headWidth, group -> inGroup(side, group, asking, asked, scale)),
          graph.longs(0));
    }
    return forEach(
        side,
        heads * headWidth,
        () -> attend(asking, asked, all, scale),
        document -> {
          Range own = range(side, document);
          return attend(rowsOf(asking, own), slice(asked, own, 1), part(bias, all, own), scale);
        });
  }

  private String inGroup(Side side, String group, String queries, Memory memory, float scale) {
    Range own = range(side, group);
    int width = heads * headWidth;
    String length = graph.apply("Gather", input(side, "lengths"), group);
    String shape = graph.join(graph.longs(-1), length, graph.longs(width));
    UnaryOperator<String> byText = x -> graph.apply("Reshape", rowsOf(x, own), shape);
    var texts = new Memory(byText.apply(memory.keys()), byText.apply(memory.values()));
    return graph.apply(
        "Reshape", attend(byText.apply(queries), texts, "", scale), graph.longs(1, -1, width));
  }

  /** {@code [1, heads, rows, places]}, with as many places as the longest document has. */
  private String forLongest(Side side, Bias bias) {
    if (bias instanceof Bias.ByPair pair) {
      return batched(graph.op("Gather", pair.table(), pair.pairs()).with("axis", 1).out());
    }
    if (bias instanceof Bias.ByPlace place) {
      String lengths = graph.apply("Sub", input(side, "ends"), input(side, "starts"));
      String longest = graph.op("ReduceMax", lengths, graph.longs(0)).with("keepdims", 0).out();
      return block(place.table(), new Range(graph.longs(0), longest), longest);
    }
    return "";
  }

  private String part(Bias bias, String all, Range own) {
    if (bias instanceof Bias.None) {
      return "";
    }
    String length = graph.apply("Sub", own.end(), own.start());
    return block(
        all, bias instanceof Bias.ByPlace ? new Range(graph.longs(0), length) : own, length);
  }

  private String block(String bias, Range rows, String places) {
    return graph.apply(
        "Slice",
        bias,
        graph.join(rows.start(), graph.longs(0)),
        graph.join(rows.end(), places),
        graph.longs(2, 3));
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
    String asking = batched(queries);
    return forEach(
        Side.TREE,
        heads * headWidth,
        () -> attend(asking, kept, "", scale),
        document ->
            attend(
                rowsOf(asking, range(Side.TREE, document)),
                slice(kept, range(Side.SOURCE, document), 2),
                "",
                scale));
  }

  @Override
  public String runningTotals(String x, int width) {
    String all = batched(x);
    UnaryOperator<String> totals = rows -> graph.apply("CumSum", rows, graph.index(1));
    return forEach(
        Side.SOURCE,
        width,
        () -> totals.apply(all),
        document -> totals.apply(rowsOf(all, range(Side.SOURCE, document))));
  }

  /** A lone document takes the same steps, without the copies that cut and join the rows. */
  private String forEach(
      Side side, int width, Supplier<String> alone, UnaryOperator<String> amongOthers) {
    String count = count(side);
    String rows =
        graph.either(
            graph.apply("Equal", count, graph.index(1)),
            alone,
            () -> graph.concatenate(count, width, amongOthers));
    return graph.apply("Squeeze", rows, graph.longs(0));
  }

  private String count(Side side) {
    return graph.apply("Size", input(side, "starts"));
  }

  private Range range(Side side, String document) {
    return new Range(
        graph.apply("Gather", input(side, "starts"), document),
        graph.apply("Gather", input(side, "ends"), document));
  }

  private String input(Side side, String part) {
    return graph.input(side.input(part), DataType.INT64);
  }

  private String attend(String queries, Memory memory, String bias, float scale) {
    return Attention.kernel(graph, queries, memory, bias, heads, scale);
  }

  private String rowsOf(String x, Range range) {
    return slice(x, range, 1);
  }

  private Memory slice(Memory memory, Range range, int axis) {
    return new Memory(slice(memory.keys(), range, axis), slice(memory.values(), range, axis));
  }

  private String slice(String x, Range range, int axis) {
    return graph.apply("Slice", x, range.start(), range.end(), graph.longs(axis));
  }

  private String batched(String x) {
    return graph.apply("Unsqueeze", x, graph.longs(0));
  }
}
