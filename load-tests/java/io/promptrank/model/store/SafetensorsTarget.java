package io.promptrank.model.store;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A target for load-tests/fuzz: a tensor that is offered can be read, and a refusal names the file.
 */
public final class SafetensorsTarget {
  private SafetensorsTarget() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Path file = Files.write(Files.createTempFile("fuzz", ".safetensors"), input);
    try (Safetensors tensors = new Safetensors(file)) {
      for (String name : tensors.names()) {
        if (!name.equals("__metadata__")) {
          check(tensors.matrix(name), input.length);
        }
      }
    } catch (IOException refusal) {
      verify(
          String.valueOf(refusal.getMessage()).contains(file.toString()),
          "No file in: %s",
          refusal);
    } finally {
      Files.delete(file);
    }
  }

  private static void check(Matrix matrix, int fileSize) {
    long values = (long) matrix.rows() * matrix.columns();
    verify(matrix.rows() >= 0 && values >= 0 && values <= fileSize, "It offers %s values.", values);
    for (int row = 0; row < Math.min(matrix.rows(), fileSize); row++) {
      try {
        verify(matrix.row(row).length == matrix.columns());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public static List<byte[]> seeds() {
    return List.of(
        file("{'__metadata__':{'a':'b'},'w':{'dtype':'F32','shape':[2,3],'data_offsets':[0,24]}}"),
        file(
            "{'a':{'dtype':'F16','shape':[4],'data_offsets':[0,8]},"
                + "'b':{'dtype':'BF16','shape':[2,4],'data_offsets':[8,24]}}"));
  }

  /** With 24 bytes of data. The header has single quotes for double. */
  static byte[] file(String header) {
    byte[] json = header.replace('\'', '"').getBytes(UTF_8);
    return ByteBuffer.allocate(Long.BYTES + json.length + 24)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(json.length)
        .put(json)
        .array();
  }
}
