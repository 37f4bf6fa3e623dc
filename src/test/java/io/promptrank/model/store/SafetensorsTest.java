package io.promptrank.model.store;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetensorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [2,500000000]  | 0                   | it ends early
          [2,3]          | 1                   | it ends early
          [2,3]          | 9223372036854775807 | it ends early
          [2,3]          | -8                  | an impossible shape or place
          [2,-3]         | 0                   | an impossible shape or place
          [2,4294967299] | 0                   | an impossible shape or place
          """)
  void aTensorOutsideItsFileIsRefusedBeforeItIsRead(
      String shape, String offset, String reason, @TempDir Path folder) throws IOException {
    String header =
        "{'w':{'dtype':'F32','shape':" + shape + ",'data_offsets':[" + offset + ",24]}}";
    Path file = Files.write(folder.resolve("w.safetensors"), SafetensorsTarget.file(header));
    try (Safetensors tensors = new Safetensors(file)) {
      assertThatIOException().isThrownBy(() -> tensors.matrix("w")).withMessageContaining(reason);
    }
  }
}
