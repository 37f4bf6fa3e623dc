package io.promptrank.extract.span;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CompiledOptions;
import io.promptrank.extract.candidate.PhraseList;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.detect.AllLanguages;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.text.Prose;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.runtime.GpuGraph;
import io.promptrank.model.runtime.SpanModel;
import io.promptrank.model.runtime.Tokenizer;
import io.promptrank.model.runtime.Turns;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.SpanWeights;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Compares each style's logit with the trainer's, in PyTorch and fp32, which has two decimals. The
 * texts are in Latin, Cyrillic, Arabic, Devanagari, Japanese and Thai script.
 */
class SpanGoldenTest {
  private static final AllLanguages LANGUAGES = new AllLanguages(Language.Reading.SPAN_MODEL);
  private static ModelFiles files;
  private static List<JsonNode> goldens;
  @AutoClose private static Tokenizer tokenizer;

  @BeforeAll
  static void load() throws IOException {
    files = TestModels.open(SpanWeights.BASE);
    tokenizer = Tokenizer.multilingual(files);
    goldens =
        Files.readAllLines(Path.of("src/test/resources/golden/spans.jsonl")).stream()
            .map(Json::parse)
            .toList();
  }

  @Test
  void fp32GivesTheReferencesLogits() throws IOException {
    assertThat(errors(Engine.FP32).getMax()).isLessThan(0.01);
  }

  @Test
  void int8StaysNear() throws IOException {
    assertThat(errors(Engine.INT8).getAverage()).isBetween(0.01, 0.25);
  }

  @Test
  void theGpusGraphGivesThemForABatchOfUnlikeLengths() throws IOException {
    GpuGraph gpu = new GpuGraph();
    try (SpanModel model = gpu.spanModel(files)) {
      double largest = errors(gpu.inOneBatch(goldens, golden -> read(model, golden))).getMax();
      System.out.printf("Spans, a batch on %s: largest error %.5f%n", GpuGraph.device(), largest);
      assertThat(largest).isLessThan(0.01);
    }
  }

  private static DoubleSummaryStatistics errors(Engine engine) throws IOException {
    try (SpanModel model =
        new SpanModel(files, engine, (task, done, total) -> {}, Turns.NONE, new WorkMetrics())) {
      return errors(goldens.stream().map(golden -> read(model, golden)).toList());
    }
  }

  private static SpanReading read(SpanModel model, JsonNode golden) {
    Document document = Document.of(golden.path("title").asText(), golden.get("text").asText());
    Language language = LANGUAGES.of(golden.get("language").asText());
    Prose prose = Prose.read(document, Markup.PLAIN, 1000);
    return new SpanReader(model, tokenizer, 2)
        .read(TaggedText.of(prose, language, new PhraseList(List.of(), language)));
  }

  private static DoubleSummaryStatistics errors(List<SpanReading> readings) {
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    for (int at = 0; at < goldens.size(); at++) {
      for (var phrase : goldens.get(at).get("logits").properties()) {
        float[] signals = signalsOf(readings.get(at), phrase.getKey());
        for (int style = 0; style < SpanScores.STYLES.size(); style++) {
          errors.accept(
              Math.abs(
                  signals[SpanScores.STYLES.get(style).ordinal()]
                      - phrase.getValue().get(style).asDouble()));
        }
      }
    }
    assertThat(errors.getCount()).isGreaterThan(200);
    return errors;
  }

  private static float[] signalsOf(SpanReading reading, String phrase) {
    TaggedText text = reading.text();
    List<Candidate> listed = new PhraseList(List.of(phrase), text.language()).in(text);
    assertThat(listed).as(phrase).hasSize(1);
    CandidateTable table =
        new CandidateTable(text, listed, new CompiledOptions.Allowed(listed, Set.of(), false));
    reading.score(table);
    return table.all().get(0).signals();
  }
}
