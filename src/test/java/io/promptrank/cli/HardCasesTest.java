package io.promptrank.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.promptrank.TestModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Texts that trip keyphrase extractors. The expectations are model-labelled. */
class HardCasesTest {
  @TestFactory
  Stream<DynamicTest> byDefault() throws IOException {
    return cases(List.of("hard-cases", "reported-cases"), "--ranking=default");
  }

  @TestFactory
  Stream<DynamicTest> withTheSpanModelAlone() throws IOException {
    return cases("--ranking=spans");
  }

  @TestFactory
  Stream<DynamicTest> withTheTaggerAndT5() throws IOException {
    return cases("--ranking=default-1", "--model=" + TestModels.SMALL);
  }

  @TestFactory
  Stream<DynamicTest> withNone() throws IOException {
    return cases("--model=none");
  }

  private static Stream<DynamicTest> cases(String... options) throws IOException {
    return cases(List.of("hard-cases"), options);
  }

  private static Stream<DynamicTest> cases(List<String> files, String... options)
      throws IOException {
    List<JsonNode> cases = new ArrayList<>();
    for (String file : files) {
      cases.addAll(parse(Files.readString(Path.of("src/test/resources/" + file + ".jsonl"))));
    }
    String documents =
        cases.stream().map(c -> c.get("document") + "\n").collect(Collectors.joining());
    String[] command = {"extract", "--top-k=100", "--output-format=json", "-"};
    Run run = Run.withInput(documents, ArrayUtils.addAll(command, options));
    List<JsonNode> events = parse(run.out());
    assertThat(events).hasSameSizeAs(cases);
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    events.get(i).get("id").asText(),
                    () -> check(expectation(cases.get(i), events.get(i)), events.get(i))));
  }

  /** A ranking that needs a tagger reads English and French only. */
  private static JsonNode expectation(JsonNode hardCase, JsonNode event) {
    boolean tagger = event.at("/extractor/ranking").asText().equals("default-1");
    return hardCase.get(tagger && hardCase.has("with_a_tagger") ? "with_a_tagger" : "expect");
  }

  private static void check(JsonNode expect, JsonNode event) {
    List<String> found = texts(event.get("keyphrases").findValues("text").stream());
    List<String> wanted = texts(expect.path("has").valueStream());
    assertThat(found).doesNotHaveDuplicates();
    assertThat(found.stream().limit(expect.path("within").asInt(100))).containsAll(wanted);
    for (String unwanted : texts(expect.path("lacks").valueStream())) {
      if (!wanted.contains(unwanted)) {
        assertThat(found)
            .map(p -> p.toLowerCase(Locale.ROOT))
            .doesNotContain(unwanted.toLowerCase(Locale.ROOT));
      }
    }
    if (expect.has("empty")) {
      assertThat(found).isEmpty();
    }
    if (expect.has("warning")) {
      assertThat(event.get("warnings")).contains(expect.get("warning"));
    }
    expect
        .path("occurrences")
        .forEachEntry(
            (phrase, count) ->
                assertThat(
                        event.get("keyphrases").get(found.indexOf(tidy(phrase))).get("occurrences"))
                    .hasSize(count.asInt()));
  }

  private static List<String> texts(Stream<JsonNode> nodes) {
    return nodes.map(node -> tidy(node.asText())).toList();
  }

  private static String tidy(String phrase) {
    return Normalizer.normalize(phrase, Normalizer.Form.NFKC).replace('’', '\'');
  }

  private static List<JsonNode> parse(String lines) throws IOException {
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
  }
}
