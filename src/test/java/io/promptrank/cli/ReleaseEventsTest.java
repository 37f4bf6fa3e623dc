package io.promptrank.cli;

import static io.promptrank.cli.Release.NO_MODEL;
import static io.promptrank.cli.Release.RANKING;
import static io.promptrank.cli.Release.SMALL;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import io.promptrank.TestModels;
import io.promptrank.model.graph.Graphs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same documents, weights and cache give what they gave in the first release. */
class ReleaseEventsTest {
  private static final String GRAPHS = "onnx-int8-v" + Graphs.VERSION;
  private static final String DOCUMENTS = "documents.jsonl";
  private static final String LABELLED = "labelled.jsonl";
  private static final String LONG = "long.jsonl";
  private static final String FP32 = "--precision=fp32";
  private static final String WEIGHTS = "--ranking=" + Release.path("weights.json");

  /**
   * How far scores may move on another kind of processor, where int8 amplifies any difference in
   * rounding. A near tie that swaps can move a few much further, by changing which phrase pays for
   * an overlap, or push them out of the event. So the bounds are on medians.
   */
  private record Tolerance(double overall, double inOneEvent) {
    static final Tolerance DEFAULT = new Tolerance(0.05, 0.3);
    static final Tolerance PAPER = new Tolerance(0.03, 0.2);

    /** Three events are too few to even out. */
    static final Tolerance FITTED = new Tolerance(0.15, 0.3);

    /** The sentence model is int8 at any precision. */
    static final Tolerance DEFAULT_FP32 = new Tolerance(0.08, 0.08);

    static final Tolerance PAPER_FP32 = new Tolerance(0.001, 0.001);
  }

  @Test
  void withoutAModelEveryByteIsTheSame() throws IOException {
    assertSameBytes(Release.extract(DOCUMENTS, NO_MODEL, RANKING), "events/none.jsonl");
  }

  @Test
  void theDefaultRankingGivesTheSameEvents() throws IOException {
    assertClose(
        Release.extract(DOCUMENTS, SMALL, RANKING), "events/default.jsonl", Tolerance.DEFAULT);
  }

  @Test
  void thePapersRankingGivesTheSameEvents() throws IOException {
    assertClose(
        Release.extract(DOCUMENTS, SMALL, "--ranking=paper"),
        "events/paper.jsonl",
        Tolerance.PAPER);
  }

  @Test
  void theDefaultRankingReadsTheSameWindowsOfALongDocument() throws IOException {
    assertClose(
        Release.extract(LONG, SMALL, RANKING, FP32),
        "events/default-fp32.jsonl",
        Tolerance.DEFAULT_FP32);
  }

  @Test
  void thePapersRankingGivesTheSameScoresInFp32() throws IOException {
    assertClose(
        Release.extract(LONG, SMALL, "--ranking=paper", FP32),
        "events/paper-fp32.jsonl",
        Tolerance.PAPER_FP32);
  }

  @Test
  void fittedWeightsGiveTheSameEventsWithoutTheirModel() throws IOException {
    assertSameBytes(
        Release.extract(LABELLED, NO_MODEL, WEIGHTS, "--limit=3"), "events/fitted-none.jsonl");
  }

  @Test
  void fittedWeightsGiveTheSameEventsWithTheirModel() throws IOException {
    assertClose(
        Release.extract(LABELLED, SMALL, WEIGHTS, "--limit=3"),
        "events/fitted.jsonl",
        Tolerance.FITTED);
  }

  @Test
  void fittingAgainGivesTheSameWeightsForTheText() throws IOException {
    String file = Release.path(LABELLED);

    String fitted = Release.output("fit", NO_MODEL, file, file, file, file);

    assertThat(Release.parse(fitted).get(0).get("text").toPrettyString())
        .isEqualTo(Release.parse(Release.text("weights.json")).get(0).get("text").toPrettyString());
  }

  @Test
  void aCacheInTheReleasesLayoutIsEnoughOffline(@TempDir Path cache) throws IOException {
    Release.output("model", "fetch", SMALL, "--device=cpu");
    List<Path> files = Release.text("model-cache.txt").lines().map(cache::resolve).toList();
    for (Path file : files) {
      Files.createDirectories(file.getParent());
      Files.createSymbolicLink(file, usersCache().resolve(cache.relativize(file)));
    }

    String event =
        Release.extract(DOCUMENTS, SMALL, "--limit=1", "--offline", "--cache-dir=" + cache);

    assertThat(event).contains("wood-fired kiln", "\"default-1\"");
    try (Stream<Path> after = Files.walk(cache)) {
      assertThat(after.filter(Files::isRegularFile))
          .as("It gains today's graphs, and nothing else")
          .filteredOn(file -> !file.toString().contains(GRAPHS))
          .containsExactlyInAnyOrderElementsOf(files);
    }

    // JUnit warns of each link that is left for it to delete.
    for (Path link : files) {
      Files.delete(link);
    }
  }

  @Test
  void aReadOnlyCacheWithTheReleasesGraphsGivesTheSameScores(@TempDir Path cache)
      throws IOException {
    String[] options = {
      "--model=" + TestModels.TINY + "tiny-bart", "--ranking=paper", "--cache-dir=" + cache
    };
    String withTodays = Release.extract(DOCUMENTS, options);
    Path derived =
        Iterables.getOnlyElement(MoreFiles.listFiles(cache.resolve("folders"))).resolve("derived");
    FileUtils.cleanDirectory(derived.toFile());
    try (FileSystem zip =
        FileSystems.newFileSystem(Path.of("src/test/resources/release/tiny-bart-graphs.zip"))) {
      Path folder = Files.createDirectory(derived.resolve("onnx-int8-v1"));
      for (Path file : MoreFiles.listFiles(zip.getPath("onnx-int8-v1"))) {
        Files.copy(file, folder.resolve(file.getFileName().toString()));
      }
    }
    // Permissions would not stop root, and a lock that cannot be opened does.
    Files.createDirectory(derived.resolve("." + GRAPHS + ".lock"));

    assertThat(Release.extract(DOCUMENTS, options)).contains("kiln").isEqualTo(withTodays);
    assertThat(derived.resolve(GRAPHS)).doesNotExist();
  }

  private static Path usersCache() {
    Path xdg = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return (xdg.isAbsolute() ? xdg : Path.of(home, ".cache")).resolve("promptrank");
  }

  private static void assertSameBytes(String today, String file) throws IOException {
    assertThat(uncorrected(today).split("\n", -1))
        .containsExactly(uncorrected(Release.text(file)).split("\n", -1));
  }

  /**
   * The release ranked the ticket's signature, and changed the vocabulary's entries in its keys.
   */
  private static String uncorrected(String events) {
    return events.replaceAll("(?m)^\\{\"id\":\"(ticket|vocabulary)\".*\n", "");
  }

  private static void assertClose(String today, String file, Tolerance tolerance)
      throws IOException {
    List<JsonNode> events = Release.parse(uncorrected(today));
    List<JsonNode> recorded = Release.parse(uncorrected(Release.text(file)));
    assertThat(events.stream().map(event -> without("keyphrases", event)))
        .containsExactlyElementsOf(
            recorded.stream().map(event -> without("keyphrases", event)).toList());

    List<Double> all = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      List<Double> shifts = shifts(events.get(i), recorded.get(i));
      assertThat(median(shifts))
          .as("The median shift from%n%s%nto%n%s%n", recorded.get(i), events.get(i))
          .isLessThan(tolerance.inOneEvent());
      all.addAll(shifts);
    }
    assertThat(median(all)).as("The median shift of all scores").isLessThan(tolerance.overall());
  }

  /** How far each phrase's score has moved. All else about a phrase must be the same. */
  private static List<Double> shifts(JsonNode event, JsonNode recorded) {
    String id = event.get("id").asText();
    Map<String, JsonNode> now = phrasesByText(event);
    Map<String, JsonNode> then = phrasesByText(recorded);
    assertThat(event.findValues("score").stream().map(JsonNode::asDouble).toList())
        .as(id)
        .isSortedAccordingTo(Comparator.reverseOrder());
    // A swap can decide whether a fragment is dropped.
    int slack = now.isEmpty() || then.isEmpty() ? 0 : 1;
    assertThat(now).as(id).hasSizeBetween(then.size() - slack, then.size() + slack);

    List<Double> shifts = new ArrayList<>();
    for (String text :
        Stream.concat(then.keySet().stream(), now.keySet().stream()).distinct().toList()) {
      if (now.containsKey(text) && then.containsKey(text)) {
        assertThat(without("score", now.get(text)))
            .as(id)
            .isEqualTo(without("score", then.get(text)));
      }
      // A phrase that an event lacks scored no more there than the last one.
      shifts.add(
          Math.abs(
              scaled(now.getOrDefault(text, lastPhrase(event)))
                  - scaled(then.getOrDefault(text, lastPhrase(recorded)))));
    }
    return shifts;
  }

  private static Map<String, JsonNode> phrasesByText(JsonNode event) {
    return event
        .get("keyphrases")
        .valueStream()
        .collect(toMap(phrase -> phrase.get("text").asText(), phrase -> phrase));
  }

  private static JsonNode lastPhrase(JsonNode event) {
    JsonNode phrases = event.get("keyphrases");
    return phrases.get(phrases.size() - 1);
  }

  /** The logit of a probability, or the logarithm of the size of the paper's negative score. */
  private static double scaled(JsonNode phrase) {
    double score = phrase.get("score").asDouble();
    return Math.log(score < 0 ? -score : score / (1 - score));
  }

  private static double median(List<Double> values) {
    return values.isEmpty() ? 0 : values.stream().sorted().toList().get(values.size() / 2);
  }

  /** As text, in which the order of the fields counts. */
  private static String without(String field, JsonNode object) {
    return object.<ObjectNode>deepCopy().putNull(field).toString();
  }
}
