package io.promptrank.model.store;

import ai.onnxruntime.platform.Fp16Conversions;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.ByteSource;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads a safetensors file: the header's length in 8 bytes, a JSON header, then the tensors. Rows
 * are read on demand, so that the heap never holds a whole large tensor in floats. Thread-safe.
 */
final class Safetensors implements Closeable {
  private static final long MAX_HEADER_BYTES = 100_000_000;

  private final Path file;
  // Unlike a channel, it stays open for the others when one thread is interrupted.
  private final RandomAccessFile contents;
  private final JsonNode header;
  private final long dataStart;

  Safetensors(Path file) throws IOException {
    this.file = file;
    this.contents = new RandomAccessFile(file.toFile(), "r");
    try {
      long length = read(0, Long.BYTES).getLong();
      if (length < 2 || length > MAX_HEADER_BYTES) {
        throw damaged("it has no safetensors header");
      }
      this.header = parse(read(Long.BYTES, (int) length).array());
      this.dataStart = Long.BYTES + length;
    } catch (IOException e) {
      contents.close();
      throw e;
    }
  }

  private JsonNode parse(byte[] json) throws IOException {
    try {
      return new ObjectMapper().readTree(json);
    } catch (IOException e) {
      throw damaged("its header is not JSON");
    }
  }

  List<String> names() {
    return header.propertyStream().map(Map.Entry::getKey).toList();
  }

  /** A value that the file's writer added, or an empty string. */
  String metadata(String key) {
    return header.path("__metadata__").path(key).asText();
  }

  /** The same without a file, and also empty if the header is damaged. */
  static String metadata(ByteSource contents, String key) throws IOException {
    // The parser stops at the end of the header's one value.
    try (InputStream header = contents.slice(Long.BYTES, MAX_HEADER_BYTES).openStream()) {
      return new ObjectMapper().readTree(header).path("__metadata__").path(key).asText();
    } catch (JacksonException | CharConversionException e) {
      return "";
    }
  }

  /** A matrix, or a vector as a matrix of one row. */
  Matrix matrix(String name) throws IOException {
    JsonNode entry = header.path(name);
    JsonNode shape = entry.path("shape");
    long columns = shape.path(shape.size() - 1).asLong();
    long rows = shape.size() == 1 ? 1 : shape.path(0).asLong();
    long offset = entry.path("data_offsets").path(0).asLong();
    String type = entry.path("dtype").asText();
    long bytes = columns * (type.equals("F32") ? Float.BYTES : Short.BYTES);
    Function<ByteBuffer, float[]> floats =
        switch (type) {
          case "F32" -> Safetensors::floats;
          case "F16" -> row -> widened(row, Fp16Conversions::fp16ToFloat);
          case "BF16" -> row -> widened(row, Fp16Conversions::bf16ToFloat);
          default ->
              throw new ModelUnavailableException(
                  "%s holds %s weights, and only F32, F16 and BF16 are read. Save the model in float32.",
                  file, type);
        };
    if (offset < 0
        || Math.min(rows, columns) < 1
        || Math.max(rows, columns) > Integer.MAX_VALUE / Float.BYTES) {
      throw damaged("a tensor has an impossible shape or place");
    } else if (offset > contents.length() - dataStart - rows * bytes) {
      throw damaged("it ends early");
    }
    long start = dataStart + offset;
    return new Matrix(
        (int) rows, (int) columns, row -> floats.apply(read(start + row * bytes, (int) bytes)));
  }

  private static float[] floats(ByteBuffer row) {
    return FloatBuffer.allocate(row.remaining() / Float.BYTES).put(row.asFloatBuffer()).array();
  }

  private static float[] widened(ByteBuffer row, Function<Short, Float> half) {
    float[] values = new float[row.remaining() / Short.BYTES];
    for (int i = 0; i < values.length; i++) {
      values[i] = half.apply(row.getShort());
    }
    return values;
  }

  private synchronized ByteBuffer read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    try {
      contents.seek(position);
      contents.readFully(bytes);
    } catch (EOFException e) {
      throw damaged("it ends early");
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private IOException damaged(String reason) {
    return new IOException("%s cannot be used: %s. Fetch it again.".formatted(file, reason));
  }

  @Override
  public void close() throws IOException {
    contents.close();
  }
}
