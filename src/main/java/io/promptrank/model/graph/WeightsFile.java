package io.promptrank.model.graph;

import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.promptrank.model.store.Matrix;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.LongConsumer;

/**
 * The file of weights beside the graphs. ONNX Runtime maps it, so that rows of the embedding table
 * that no document uses are never read, and no graph nears protobuf's limit of 2 GB.
 */
final class WeightsFile implements Closeable {
  // A tensor that starts on a page of any system can be mapped without a copy.
  private static final int ALIGNMENT = 1 << 16;

  private final String name;
  private final FileChannel channel;
  private final LongConsumer onWeights;

  /** {@code onWeights} hears how many weights each tensor has, once it is written. */
  WeightsFile(Path file, LongConsumer onWeights) throws IOException {
    this.name = String.valueOf(file.getFileName());
    this.channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    this.onWeights = onWeights;
  }

  TensorProto.Builder floats(Matrix matrix, long... shape) throws IOException {
    long start = align();
    ByteBuffer bytes =
        ByteBuffer.allocate(matrix.columns() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int row = 0; row < matrix.rows(); row++) {
      bytes.clear().asFloatBuffer().put(matrix.row(row));
      write(bytes);
    }
    onWeights.accept((long) matrix.rows() * matrix.columns());
    return reference(Graph.tensor(DataType.FLOAT, shape), start);
  }

  TensorProto.Builder vector(float[] values) throws IOException {
    return floats(new Matrix(1, values.length, row -> values), values.length);
  }

  TensorProto.Builder signedBytes(byte[] values, long... shape) throws IOException {
    long start = align();
    write(ByteBuffer.wrap(values));
    onWeights.accept(values.length);
    return reference(Graph.tensor(DataType.INT8, shape), start);
  }

  private long align() throws IOException {
    long start = (channel.position() + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    channel.position(start);
    return start;
  }

  private void write(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  private TensorProto.Builder reference(TensorProto.Builder tensor, long start) throws IOException {
    return tensor
        .setDataLocation(TensorProto.DataLocation.EXTERNAL)
        .addExternalData(entry("location", name))
        .addExternalData(entry("offset", Long.toString(start)))
        .addExternalData(entry("length", Long.toString(channel.position() - start)));
  }

  private static StringStringEntryProto.Builder entry(String key, String value) {
    return StringStringEntryProto.newBuilder().setKey(key).setValue(value);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
