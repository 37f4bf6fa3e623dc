package io.promptrank.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.TestModels;
import io.promptrank.lab.baseline.BaselineName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselinesCommandTest {
  private static final String DATA = "src/test/resources/release/labelled.jsonl";

  @Test
  void oneTableHasEachMethodThatWasNamedAndOurs() {
    Run run =
        Run.of(
            "evaluate",
            "--baselines= YAKE ,topicrank",
            "--model=" + TestModels.SMALL,
            "--limit=4",
            DATA);

    List<String[]> rows = run.out().lines().skip(2).map(line -> line.strip().split("  +")).toList();
    assertThat(run.out())
        .startsWith("F1 by the merged ruler, on 4 documents")
        .contains("95% at 10", "documents/s");
    assertThat(rows)
        .map(row -> row[0])
        .containsExactly("topicrank", "yake", "paper", "spans", "default");
    assertThat(rows)
        .allSatisfy(row -> assertThat(Double.parseDouble(row[1])).as(row[0]).isBetween(20.0, 75.0));
    assertThat(rows.get(2)[5]).isEqualTo("0.0 to 0.0");
  }

  @Test
  void allLeavesOutTheSlowOneUnlessItIsNamed() {
    assertThat(BaselineName.named(List.of("all"))).hasSize(8).doesNotContain(BaselineName.MDERANK);
    assertThat(BaselineName.named(List.of("All", "mderank"))).hasSize(9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --baselines=keybert               | which is not one of all, textrank
      --baselines=all --model=none      | leave out --model none
      --baselines=all --ablate=position | --baselines cannot go with
      """)
  void aMistakeIsNamed(String options, String message) {
    assertThat(Run.of(("evaluate " + DATA + " " + options).split(" ")).err()).contains(message);
  }
}
