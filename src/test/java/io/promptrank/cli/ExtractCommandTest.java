package io.promptrank.cli;

import static io.promptrank.TestModels.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Occurrence;
import io.promptrank.record.Records;
import io.promptrank.record.event.Event;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExtractCommandTest {
  @Test
  void reportsBadDocumentsAndGoesOnInOrder() {
    String input =
        """
        {"id": "a", "body": "Solar panels and wind turbines feed the power grid."}
        {"id": "b", "body": "Cut sho
        {"id": "c", "body": "Tea.", "options": {"min_words": 4}}
        {"id": "d", "body": "The baker sold bread and cakes.", "options": {"top_k": 1}}
        {"id": "e", "body": "Past the limit."}
        """;

    Run run = extract(input, "--text-field body --top-k 2 --max-words 3 --limit 4 --threads 2");

    assertThat(events(run))
        .extracting(event -> event.id() + event.keyphrases().size())
        .containsExactly("a2", "d1");
    assertThat(run.err())
        .containsSubsequence(
            "stdin:2: not valid JSON",
            "stdin:3: min_words is 4, more than max_words, 3",
            "2 of 4 documents could not be read.");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aFetchedModelWorksOffline() {
    Run fetch = Run.of("model", "fetch", "--model", SMALL);
    Run run = extract("😀. We bought a heat pump.", "--offline --offset-unit UTF16 --min-words 2");

    assertThat(fetch.status()).isZero();
    assertThat(fetch.out()).matches("google-t5/t5-small@\\w{7} is ready.\n");
    assertThat(run.status()).isZero();
    assertThat(run.err()).isEmpty();
    assertThat(events(run).get(0).keyphrases())
        .singleElement()
        .satisfies(
            phrase ->
                assertThat(phrase.occurrences()).containsExactly(new Occurrence("text", 16, 25)));
  }

  private static Run extract(String input, String options) {
    String args = "extract --model " + SMALL + " --output-format json " + options + " -";
    return Run.withInput(input, args.split(" "));
  }

  private static List<Event> events(Run run) {
    return run.out().lines().map(line -> Records.event(line.getBytes(UTF_8))).toList();
  }
}
