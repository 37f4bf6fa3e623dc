package io.promptrank.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @ParameterizedTest
  @ValueSource(strings = {"extract", "model", "model fetch"})
  void helpHasExamples(String command) {
    Run run = Run.of((command + " --help").split(" "));

    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("Examples:\n  promptrank " + command);
    assertThat(run.err()).isEmpty();
  }

  @Test
  void everyCommandAndOptionIsDescribed() {
    List<String> entries = entriesUnder("");

    assertThat(entries).anyMatch(entry -> entry.startsWith("--top-k"));
    // The words are in help.properties, where picocli passes over a missing key.
    assertThat(entries).allMatch(entry -> entry.matches("(?s)(-\\w, )?\\S+\\s+\\S.*"));
  }

  /** The entries in a command's help, and in that of its subcommands. */
  private static List<String> entriesUnder(String command) {
    String help = Run.of((command + " --help").strip().split(" ")).out();
    List<String> entries = new ArrayList<>();
    for (String section : help.split("\n\n", -1)) {
      Stream.of(section.split("\n {2,6}(?=\\S)", -1))
          .skip(section.matches("(?s)(Options|Commands):.*") ? 1 : Long.MAX_VALUE)
          .forEach(
              entry -> {
                entries.add(entry);
                if (section.startsWith("Commands:")) {
                  entries.addAll(entriesUnder(command + " " + entry.replaceAll("(?s)\\s.*", "")));
                }
              });
    }
    return entries;
  }

  @Test
  void noCommandListsTheCommands() {
    Run run = Run.of();

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("Commands:", "extract");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          extrct                               | Did you mean 'extract'?
          model                                | Missing required subcommand
          extract                              | Missing required parameter
          extract --topk 3 -                   | Did you mean '--top-k'?
          extract --top-k 201 -                | it must be 1 to 200
          extract --min-words 3 --max-words 2 - | more than --max-words
          extract --limit 0 -                  | --limit is 0
          extract --threads 0 -                | threads is 0
          extract --alpha -1 -                 | alpha is -1
          extract --gamma -1 -                 | gamma is -1
          extract --ranking best -             | There is no ranking best
          extract --encoder-template Book -    | must hold {text}
          extract --decoder-template About -   | must hold {phrase}
          extract --offset-unit byte -         | is not one of code-point, utf16
          extract --charset klingon -          | is no encoding
          extract --max-record-bytes 0 -       | --max-record-bytes is 0
          """)
  void wrongUsageIsOneLineAndStatusTwo(String args, String message) {
    Run run = Run.of(args.split(" "));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).hasLineCount(1);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void doesNotRepeatTheValueOfAMistypedOption() {
    assertThat(Run.of("extract", "--pasword=hunter2", "-").err())
        .contains("--pasword")
        .doesNotContain("hunter2");
  }

  @Test
  void aMissingFileIsReportedBeforeTheModelIsLoaded(@TempDir Path cache) {
    assertThat(Run.of("extract", "--offline", "--cache-dir", cache.toString(), "absent.txt"))
        .isEqualTo(new Run(1, "", "promptrank: absent.txt: no such file or folder\n"));
  }

  @Test
  void aModelThatCannotBeHadIsOneLineWithTheWayOut(@TempDir Path cache) {
    Run run =
        Run.of(
            "extract", "--offline", "--cache-dir", cache.toString(), "--encoder=acme/absent", "-");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("acme/absent", "model fetch").hasLineCount(1);
  }

  @Test
  void modelFetchPassesOverARankingThatIsSetForTheService() {
    Run run =
        Run.withEnvironment(
            Map.of("PROMPTRANK_RANKING", "absent.json"), "model", "fetch", "--model=none");

    assertThat(run).isEqualTo(new Run(0, "none is ready.\n", ""));
  }
}
