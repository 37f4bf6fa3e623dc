package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Concept;
import io.promptrank.document.Occurrence;
import io.promptrank.record.Records;
import io.promptrank.record.avro.EventAvro;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.avro.Framing;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.EventJson;
import io.promptrank.record.event.EventReader;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaxonomyCommandsTest {
  private static final String TAGS = "--taxonomy=src/test/resources/taxonomy/tags.csv";
  private static final String TEXT = "😀 The hotel has no VPN.";
  @TempDir Path folder;

  private static String extract(String format) {
    return Run.withInput(TEXT, "extract", "--model=none", TAGS, "--output-format=" + format, "-")
        .out();
  }

  @Test
  void everyFormatHasTheConcepts() {
    Event event = Records.event(extract("json").getBytes(UTF_8));
    assertThat(event.concepts())
        .filteredOn(one -> one.id().equals("hotel"))
        .singleElement()
        .extracting(Concept::broader, Concept::occurrences)
        .containsExactly(List.of("travel"), List.of(new Occurrence("text", 6, 11)));
    assertThat(extract("table")).containsPattern("0\\.\\d{3} +1  Hotels and Motels \\(hotel\\)");
    assertThat(extract("csv"))
        .contains("\"concepts\",\"concept_labels\"")
        .containsPattern("\"(vpn; hotel|hotel; vpn)\"");
    assertThat(extract("html")).contains("<bdi>Hotels and Motels</bdi>", "<q><bdi>hotel</bdi></q>");
  }

  @Test
  void anAvroEventKeepsThem() throws IOException {
    Event event = Records.event(extract("json").getBytes(UTF_8));
    byte[] avro =
        EventAvro.forTopic("out", Framing.SINGLE_OBJECT, new Frames()).write(EventJson.tree(event));

    assertThat(new EventReader(new Frames(), "promptrank").read(avro, null).event().concepts())
        .isNotEmpty()
        .isEqualTo(event.concepts());
  }

  /** Their words say nothing of their tags, so only training can tell. */
  private Path tagged(String name, int from, int to) throws IOException {
    List<String> texts =
        List.of(
            "The boiler in block %d is cold.",
            "The invoice for order %d is wrong.", "The puppy in kennel %d is ill.");
    List<String> tags = List.of("[\"heat\"]", "\"Refunds; money\"", "[\"dog\"]");
    return Files.write(
        folder.resolve(name),
        IntStream.range(from, to)
            .mapToObj(
                i ->
                    "{\"text\": \"%s\", \"concepts\": %s}"
                        .formatted(texts.get(i % 3).formatted(i), tags.get(i % 3)))
            .toList());
  }

  @Test
  void fittedWeightsLearnWhatLabelsDoNotSayAndEvaluateShowsIt() throws IOException {
    Run fit = Run.of("fit", "--model=none", TAGS, tagged("train.jsonl", 0, 30).toString());
    assertThat(fit.err())
        .contains(
            "On 6 documents that were held out, F1@5 is 100.0 with fitted weights and 0.0 with the shipped ones. The fitted ones are better");
    assertThat(fit.out()).doesNotContain("boiler");
    String weights = "--concept-weights=" + Files.writeString(folder.resolve("w.json"), fit.out());

    Run evaluate =
        Run.of(
            "evaluate",
            "--model=none",
            TAGS,
            weights,
            "--output-format=json",
            tagged("test.jsonl", 50, 56).toString());

    assertThat(Json.parse(evaluate.out()).get("results"))
        .map(row -> row.get("method").asText() + " " + row.get("f1").asInt())
        .containsExactly("label matching 0", "shipped weights 0", "fitted weights 100");
    String other = "--taxonomy=" + Files.writeString(folder.resolve("other.csv"), "x,Boats");
    assertThat(Run.withInput(TEXT, "extract", "--model=none", other, weights, "-").err())
        .contains("was fitted to another taxonomy");
    Files.writeString(folder.resolve("w.json"), fit.out().substring(0, 500));
    assertThat(Run.withInput(TEXT, "extract", "--model=none", TAGS, weights, "-").err())
        .contains("w.json is no whole file of concept weights");
  }

  @Test
  void labelsOfAnotherTaxonomyAndTooFewDocumentsAreRefused() throws IOException {
    assertThat(
            Run.withInput(
                    "{\"text\": \"A dog\", \"concepts\": [\"p7\"]}",
                    "evaluate",
                    "--model=none",
                    TAGS,
                    "-")
                .err())
        .contains("1 of the 1 labels are no id in the taxonomy", "stdin:1");
    assertThat(Run.of("fit", "--model=none", TAGS, tagged("few.jsonl", 0, 9).toString()).err())
        .contains("9 documents are too few");
  }
}
