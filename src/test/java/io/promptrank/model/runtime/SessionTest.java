package io.promptrank.model.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
  @Test
  void aDamagedGraphIsNamedWithItsRemedy(@TempDir Path folder) throws IOException {
    Path graph = Files.writeString(folder.resolve("spans.onnx"), "cut short");

    try (Session session = new Session(graph, false)) {
      assertThatThrownBy(session::await)
          .isInstanceOf(IOException.class)
          .hasMessageStartingWith(graph + " cannot be loaded (")
          .hasMessageEndingWith("Delete its folder to have it made again.");
    }
  }
}
