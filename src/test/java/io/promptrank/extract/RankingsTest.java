package io.promptrank.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.ModelStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankingsTest {
  @TempDir Path folder;

  private PipelineSettings settings(String ranking, String model, String encoder) {
    ModelStore store = new ModelStore(folder.resolve("cache"), true, (task, done, total) -> {});
    return PipelineSettings.of(new ModelSettings(model, encoder, Hardware.AUTO, store))
        .withRanking(ranking);
  }

  @ParameterizedTest
  @CsvSource({
    "default, , google-t5/t5-small",
    "DEFAULT-2, , google-t5/t5-small",
    "default-1, , google-t5/t5-base",
    "paper, , google-t5/t5-base",
    "spans, , none",
    "spans, google-t5/t5-base, none",
    "paper, mine, mine",
    "src/main/resources/io/promptrank/extract/language/en/t5-base.json, , google-t5/t5-base",
    "src/test/resources/release/weights.json, , google-t5/t5-small"
  })
  void eachRankingHasItsOwnLanguageModel(String ranking, String given, String model)
      throws IOException {
    assertThat(Rankings.modelOf(settings(ranking, given, ModelSettings.DEFAULT_ENCODER)))
        .isEqualTo(model);
  }

  @Test
  void withNoModelTheDefaultFetchesNothing() throws IOException {
    try (Pipeline pipeline =
        Pipeline.open(
            settings("default", "none", ModelSettings.DEFAULT_ENCODER), new WorkMetrics())) {
      assertThat(pipeline.provenance().ranking()).isEqualTo("default-1");
    }
  }

  @Test
  void aFolderWithTheEncoderNeedsNoOtherModel() throws IOException {
    try (Pipeline pipeline =
        Pipeline.open(settings("spans", null, copyOfEncoder()), new WorkMetrics())) {
      assertThat(pipeline.provenance().ranking()).isEqualTo("spans-1");
      assertThat(pipeline.provenance().model()).startsWith("encoder@");
      assertThat(pipeline.extract(Document.of("Heat pumps move warmth")).keyphrases().get(0).text())
          .isEqualTo("Heat pumps");
    }
  }

  @Test
  void refusesWeightsThatWereTrainedOnAnotherBase() throws IOException {
    String encoder = copyOfEncoder();
    Path shipped = Path.of("src/main/resources/io/promptrank/model/store/spans.safetensors");
    String weights =
        Files.readString(shipped, StandardCharsets.ISO_8859_1)
            .replaceFirst("\"base\":\"....", "\"base\":\"else");
    Files.writeString(Path.of(encoder, "spans.safetensors"), weights, StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> Pipeline.open(settings("spans", null, encoder), new WorkMetrics()))
        .hasMessageContainingAll("trained on another encoder", "--encoder");
  }

  @ParameterizedTest
  @CsvSource({
    TestModels.TINY + "tiny-bart, is a model of type bart",
    "no such folder, neither a folder nor a hub name"
  })
  void namesTheEncodersOptionInARefusal(String encoder, String message) {
    assertThatThrownBy(() -> Pipeline.open(settings("spans", null, encoder), new WorkMetrics()))
        .hasMessageContainingAll(message, "--encoder")
        .hasMessageNotContaining("--model");
  }

  private String copyOfEncoder() throws IOException {
    Path copy = Files.createDirectory(folder.resolve("encoder"));
    ModelFiles files = TestModels.open(ModelSettings.DEFAULT_ENCODER);
    for (String name : List.of("config.json", "tokenizer.json", "model.safetensors")) {
      Files.copy(files.file(name), copy.resolve(name));
    }
    return copy.toString();
  }
}
