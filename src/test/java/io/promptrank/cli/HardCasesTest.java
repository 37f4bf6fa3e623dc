package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.promptrank.TestModels;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Texts that trip keyphrase extractors. The expectations are model-labelled. */
class HardCasesTest {
  @TestFactory
  Stream<DynamicTest> withAModel() throws IOException {
    return cases(TestModels.SMALL);
  }

  @TestFactory
  Stream<DynamicTest> withNone() throws IOException {
    return cases("none");
  }

  private static Stream<DynamicTest> cases(String model) throws IOException {
    List<JsonNode> cases;
    try (InputStream in = HardCasesTest.class.getResourceAsStream("/hard-cases.jsonl")) {
      cases = parse(new String(in.readAllBytes(), UTF_8));
    }
    String documents =
        cases.stream().map(c -> c.get("document") + "\n").collect(Collectors.joining());
    Run run =
        Run.withInput(
            documents, "extract", "--model", model, "--top-k=100", "--output-format=json", "-");
    List<JsonNode> events = parse(run.out());
    assertThat(events).hasSameSizeAs(cases);
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    events.get(i).get("id").asText(),
                    () -> check(cases.get(i).get("expect"), events.get(i))));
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
