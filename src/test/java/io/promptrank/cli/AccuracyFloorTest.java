package io.promptrank.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.TestModels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fails for a broken ranking. The texts are model-written and model-labelled, and easy. */
class AccuracyFloorTest {
  // Each floor is about five points under what is found, for near ties on other processors.
  @ParameterizedTest(name = "{0} with {1} finds {2}%")
  @CsvSource({
    "default, " + TestModels.SMALL + ", 90",
    "spans, none, 88",
    "default-1, " + TestModels.SMALL + ", 86",
    "paper, " + TestModels.SMALL + ", 81",
    "default, none, 90"
  })
  void mostLabelsAreInTheTopFive(String ranking, String model, int percent) throws IOException {
    List<JsonNode> documents = Release.parse(Release.text("labelled.jsonl"));
    List<JsonNode> events =
        Release.parse(
            Release.extract(
                "labelled.jsonl", "--ranking=" + ranking, "--model=" + model, "--top-k=5"));
    assertThat(events).hasSameSizeAs(documents);

    int labels = 0;
    List<String> missed = new ArrayList<>();
    for (int i = 0; i < documents.size(); i++) {
      List<String> best = events.get(i).get("keyphrases").findValuesAsText("text");
      for (JsonNode label : documents.get(i).get("keyphrases")) {
        labels++;
        if (best.stream().noneMatch(label.asText()::equalsIgnoreCase)) {
          missed.add(label.asText());
        }
      }
    }

    assertThat(100.0 * (labels - missed.size()) / labels)
        .as("The percentage of labels in the top 5, which lacks %s", missed)
        .isGreaterThanOrEqualTo(percent);
  }
}
