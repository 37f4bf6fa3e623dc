package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.TestModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitCommandTest {
  private static final List<String> PARTS =
      List.of("valve", "gasket", "bearing", "spindle", "nozzle");
  private static final String TICKET =
      "The heat pump in the boiler room failed. We replaced the piston.";

  @TempDir static Path folder;
  private static String labelled;
  private static String weights;

  /** These users want the part that was replaced, which the default ranking puts last. */
  @BeforeAll
  static void fit() {
    Random random = new Random(1);
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < 40; i++) {
      String part = PARTS.get(random.nextInt(PARTS.size()));
      lines.append(
          "{\"text\": \"%s\", \"keyphrases\": [\"%s\"]}\n"
              .formatted(TICKET.replace("piston", part), part));
    }
    labelled = lines.toString();
    weights = Run.withInput(labelled, "fit", "--model=none", "-").out();
  }

  private static Run extract(String model, byte[] file) throws IOException {
    Path path = Files.write(Files.createTempFile(folder, "weights", ".json"), file);
    return Run.withInput(
        TICKET,
        "extract",
        "--model=" + model,
        "--ranking=" + path,
        "--top-k=1",
        "--output-format=json",
        "-");
  }

  private static Run extract(String model, String file) throws IOException {
    return extract(model, file.getBytes(UTF_8));
  }

  @Test
  void learnsWhatItsUsersLabel() throws IOException {
    assertThat(Run.withInput(TICKET, "extract", "--model=none", "--top-k=1", "-").out())
        .doesNotContain("piston");
    assertThat(extract("none", weights).out()).contains("\"piston\"", "\"fitted-");
  }

  @Test
  void learnsWithAModelToo() throws IOException {
    Run fit =
        Run.withInput(labelled, "fit", "--ranking=default-1", "--model", TestModels.SMALL, "-");
    assertThat(fit.out()).contains("\"likelihood\"", "\"similarity\"");
    assertThat(extract(TestModels.SMALL, fit.out()).out()).contains("\"piston\"");
  }

  @Test
  void learnsItsUsersMixOfTheSpanModelsStyles() throws IOException {
    Run fit = Run.withInput(labelled, "fit", "-");

    assertThat(fit.out()).contains("\"default-2\"", "\"style_useful\"", "\"likelihood\"");
    assertThat(extract(TestModels.SMALL, fit.out()).out()).contains("\"piston\"", "\"fitted-");
  }

  @Test
  void fitsOneSetOfWeightsForOtherLanguages() throws IOException {
    String ticket =
        "Die Wärmepumpe im Heizungskeller ist ausgefallen. Wir haben dann %s getauscht.";
    String lines =
        Stream.of("Ventile", "Lager", "Düsen", "Filter")
            .map(
                part ->
                    "{\"text\": \"%s\", \"keyphrases\": [\"%s\"]}\n"
                        .formatted(ticket.formatted(part), part))
            .collect(joining());
    Run fit = Run.withInput(lines.repeat(10), "fit", "--ranking=spans", "-");
    Path file = Files.writeString(folder.resolve("german.json"), fit.out());

    assertThat(fit.out()).contains("\"spans-1\"", "\"mul\"");
    assertThat(
            Run.withInput(
                    ticket.formatted("Kolben"), "extract", "--top-k=1", "--ranking=" + file, "-")
                .out())
        .contains("Kolben");
  }

  @Test
  void givesTheSameWeightsAgain() {
    assertThat(Run.withInput(labelled, "fit", "--model=none", "--threads=1", "-").out())
        .isEqualTo(weights);
  }

  @Test
  void readsWeightsAsWindowsSavesThem() throws IOException {
    String clean = extract("none", weights).out();
    assertThat(extract("none", "\uFEFF" + weights.replace("\n", "\r\n")).out()).isEqualTo(clean);
    assertThat(extract("none", weights.getBytes(UTF_16)).out()).isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "bias"      | "bais"      | there is no signal bais
          "bias": [   | "bias": [1, | bias must have 3 numbers
          "words":    | "word":     | text.words is missing
          "* valve"   | "valve"     | the word valve must be written as
          "model"     | "modle"     | model is missing
          "format": 1 | "format": 3 | this release reads formats 1 and 2
          "format": 1 | "format": 2 | ranking must be default-2 or spans-1
          "signals":  | "signals"   | line 6 is not JSON
          "en"        | "tlh"       | is for the language tlh, which is not supported
          """)
  void namesTheFaultInAnEditedFile(String was, String is, String message) throws IOException {
    Run run = extract("none", weights.replace(was, is));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains(message);
  }

  @Test
  void refusesWeightsOfAnotherModel() throws IOException {
    assertThat(extract(TestModels.SMALL, weights).err())
        .contains("was fitted with the model none, not google-t5/t5-small");
  }

  @Test
  void fitsTheCommonestLanguageAndLeavesTheOthersToTheDefault() throws IOException {
    String french = "La chaudière du sous-sol est tombée en panne. Nous avons remplacé le piston.";
    String line = "{\"text\": \"%s\", \"keyphrases\": [\"piston\"]}\n";
    Run fit =
        Run.withInput(line.formatted(french).repeat(45) + labelled, "fit", "--model=none", "-");

    assertThat(fit.err()).contains("for the language fr. Documents in others, passed over: 40.");
    Path file = Files.writeString(folder.resolve("french.json"), fit.out());
    String[] own = {"extract", "--model=none", "--top-k=1", "--ranking=" + file, "-"};
    assertThat(Run.withInput(french, own).out()).contains("piston");
    assertThat(Run.withInput(TICKET, own))
        .isEqualTo(Run.withInput(TICKET, "extract", "--model=none", "--top-k=1", "-"));
  }

  @Test
  void takesWeightsWithoutALanguageAsEnglish() throws IOException {
    String without = weights.replace("\"language\": \"en\",", "");
    assertThat(without).isNotEqualTo(weights);
    assertThat(extract("none", without)).isEqualTo(extract("none", weights));
  }

  @Test
  void refusesTooFewLabels() {
    Run run = Run.withInput(labelled.lines().findFirst().orElseThrow(), "fit", "--model=none", "-");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("fitting needs 20");
  }
}
