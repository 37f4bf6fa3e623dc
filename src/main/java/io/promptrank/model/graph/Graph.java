package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** An ONNX graph under construction. A value is known by its name. */
public final class Graph {
  private static final String MICROSOFT = "com.microsoft";

  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("promptrank");
  private int values;

  /** Where operators go: the graph itself, or the body of a loop or a branch. */
  private GraphProto.Builder scope = graph;

  /** An operator whose attributes are still to be given. */
  public final class Op {
    private final NodeProto.Builder node;

    private Op(NodeProto.Builder node) {
      this.node = node;
    }

    Op with(String name, int value) {
      node.addAttribute(attribute(name, AttributeType.INT).setI(value));
      return this;
    }

    Op with(String name, float value) {
      node.addAttribute(attribute(name, AttributeType.FLOAT).setF(value));
      return this;
    }

    Op with(String name, List<Long> values) {
      node.addAttribute(attribute(name, AttributeType.INTS).addAllInts(values));
      return this;
    }

    private Op with(String name, GraphProto.Builder body) {
      node.addAttribute(attribute(name, AttributeType.GRAPH).setG(body));
      return this;
    }

    /** Adds the operator to the graph, and names its result. */
    public String out() {
      String name = freshName();
      scope.addNode(node.setName(node.getOpType() + "_" + name).addOutput(name));
      return name;
    }
  }

  Op op(String type, String... inputs) {
    return new Op(NodeProto.newBuilder().setOpType(type).addAllInput(List.of(inputs)));
  }

  /** One of ONNX Runtime's own operators. */
  public Op runtimeOp(String type, String... inputs) {
    Op op = op(type, inputs);
    op.node.setDomain(MICROSOFT);
    return op;
  }

  public String apply(String type, String... inputs) {
    return op(type, inputs).out();
  }

  /** It may be asked for again. */
  public String input(String name, DataType type) {
    if (!graph.getInputList().contains(valueInfo(name, type).build())) {
      graph.addInput(valueInfo(name, type));
    }
    return name;
  }

  /**
   * The {@code [1, rows, width]} that {@code body} gives for each index below {@code count}, one
   * after another.
   */
  String concatenate(String count, int width, UnaryOperator<String> body) {
    String index = freshName();
    String going = freshName();
    String before = freshName();
    GraphProto.Builder loop =
        nested(() -> op("Concat", before, body.apply(index)).with("axis", 1).out())
            .addInput(scalarInfo(index, DataType.INT64))
            .addInput(scalarInfo(going, DataType.BOOL))
            .addInput(valueInfo(before, DataType.FLOAT))
            .addOutput(0, scalarInfo(going, DataType.BOOL));
    String none = constant(tensor(DataType.FLOAT, 1, 0, width));
    return op("Loop", count, "", none).with("body", loop).out();
  }

  /** Only the chosen branch is run. */
  String either(String condition, Supplier<String> then, Supplier<String> otherwise) {
    return op("If", condition)
        .with("then_branch", nested(then))
        .with("else_branch", nested(otherwise))
        .out();
  }

  private GraphProto.Builder nested(Supplier<String> body) {
    GraphProto.Builder outer = scope;
    GraphProto.Builder inner = GraphProto.newBuilder().setName(freshName());
    scope = inner;
    inner.addOutput(valueInfo(body.get(), DataType.FLOAT));
    scope = outer;
    return inner;
  }

  private static ValueInfoProto.Builder scalarInfo(String name, DataType type) {
    ValueInfoProto.Builder info = valueInfo(name, type);
    info.getTypeBuilder().getTensorTypeBuilder().setShape(TensorShapeProto.getDefaultInstance());
    return info;
  }

  String join(String... vectors) {
    return op("Concat", vectors).with("axis", 0).out();
  }

  /** The size of one axis, as a vector of one. */
  String size(String x, int axis) {
    return op("Shape", x).with("start", axis).with("end", axis + 1).out();
  }

  public void output(String name, String value) {
    graph.addNode(NodeProto.newBuilder().setOpType("Identity").addInput(value).addOutput(name));
    graph.addOutput(valueInfo(name, DataType.FLOAT));
  }

  public String constant(TensorProto.Builder tensor) {
    String name = freshName();
    graph.addInitializer(tensor.setName(name));
    return name;
  }

  String longs(long... values) {
    return constant(
        tensor(DataType.INT64, values.length)
            .addAllInt64Data(Arrays.stream(values).boxed().toList()));
  }

  String index(long value) {
    return constant(tensor(DataType.INT64).addInt64Data(value));
  }

  public String scalar(float value) {
    return constant(tensor(DataType.FLOAT).addFloatData(value));
  }

  public String unsignedByte(int value) {
    return constant(tensor(DataType.UINT8).addInt32Data(value));
  }

  public void write(Path file) throws IOException {
    Files.write(file, bytes());
  }

  public byte[] bytes() {
    return ModelProto.newBuilder()
        .setIrVersion(10)
        .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(18))
        .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain(MICROSOFT).setVersion(1))
        .setGraph(graph)
        .build()
        .toByteArray();
  }

  public static TensorProto.Builder tensor(DataType type, long... shape) {
    return TensorProto.newBuilder()
        .setDataType(type.getNumber())
        .addAllDims(Arrays.stream(shape).boxed().toList());
  }

  private String freshName() {
    return "v" + values++;
  }

  private static AttributeProto.Builder attribute(String name, AttributeType type) {
    return AttributeProto.newBuilder().setName(name).setType(type);
  }

  private static ValueInfoProto.Builder valueInfo(String name, DataType type) {
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(
            TypeProto.newBuilder()
                .setTensorType(TypeProto.Tensor.newBuilder().setElemType(type.getNumber())));
  }
}
