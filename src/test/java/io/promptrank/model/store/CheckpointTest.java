package io.promptrank.model.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.TestModels;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.runtime.LanguageModel;
import io.promptrank.model.runtime.Turns;
import io.promptrank.model.runtime.WorkMetrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointTest {
  @TempDir Path cache;
  @TempDir Path folder;

  @BeforeEach
  void copyAModel() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(TestModels.TINY, "tiny-bart"))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          config.json | "bart" | "gpt2" | is a model of type gpt2. Choose a T5, Flan-T5 or BART model
          config.json | "bart" | "mbart" | is a model of type mbart.
          config.json | "gelu" | "swish" | has the activation swish.
          config.json | "d_model" | "width" | has no d_model in its config.json
          config.json | "encoder_layers": 2 | "encoder_layers": 3 | has no tensor encoder.layers.2.
          config.json | "d_model": 16 | "d_model": 32 | of 300 by 16, where its config.json says 300 by 32
          config.json | "eos_token_id": 2 | "eos_token_id": 300 | sets eos_token_id outside
          config.json | "model_type" | model_type | is not JSON
          model.safetensors.index.json | model-00002 | ../model-00002 | is not a name inside a model's folder
          model.safetensors.index.json | model-00002 | model-00003 | has no model-00003-of-00002.safetensors
          """)
  void refusesWhatItCannotRunByName(String file, String from, String to, String message)
      throws IOException {
    Path edited = folder.resolve(file);
    Files.writeString(edited, Files.readString(edited).replace(from, to));
    assertThatThrownBy(this::load).isInstanceOf(IOException.class).hasMessageContaining(message);
  }

  @Test
  void asksForTheUsualFileWhenThereAreNoWeights() throws IOException {
    Files.delete(folder.resolve("model.safetensors.index.json"));
    assertThatThrownBy(this::load).hasMessageContaining("has no model.safetensors. Add it");
  }

  @Test
  void refusesTheTokenizerOfALargerModel() throws IOException {
    Files.copy(
        TestModels.open(TestModels.SMALL).file("tokenizer.json"),
        folder.resolve("tokenizer.json"),
        StandardCopyOption.REPLACE_EXISTING);
    assertThatThrownBy(KeyphraseExtractor.builder().model(folder.toString()).cacheDir(cache)::build)
        .hasMessageContaining("has 300 tokens, and its tokenizer.json has 32100");
  }

  private void load() throws IOException {
    Progress silent = (task, done, total) -> {};
    ModelFiles files = new ModelStore(cache, true, silent).open(folder.toString());
    try (var model =
        LanguageModel.load(files, Engine.FP32, silent, Turns.NONE, new WorkMetrics())) {
      model.await();
    }
  }
}
