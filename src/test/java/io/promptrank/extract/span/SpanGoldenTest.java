package io.promptrank.extract.span;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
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
import io.promptrank.model.runtime.SpanModel;
import io.promptrank.model.runtime.Tokenizer;
import io.promptrank.model.runtime.Turns;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Compares each style's logit with the trainer's, in PyTorch and fp32, which has two decimals. The
 * texts are in Latin, Cyrillic, Arabic, Devanagari, Japanese and Thai script.
 */
class SpanGoldenTest {
  @Test
  void fp32GivesTheReferencesLogits() throws IOException {
    assertThat(errors(Engine.FP32).getMax()).isLessThan(0.01);
  }

  @Test
  void int8StaysNear() throws IOException {
    assertThat(errors(Engine.INT8).getAverage()).isBetween(0.01, 0.25);
  }

  private static DoubleSummaryStatistics errors(Engine engine) throws IOException {
    ModelFiles files = TestModels.open(SpanWeights.BASE);
    AllLanguages languages = new AllLanguages(Language.Reading.SPAN_MODEL);
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    try (SpanModel model =
            new SpanModel(files, engine, (task, done, total) -> {}, Turns.NONE, new WorkMetrics());
        Tokenizer tokenizer = new Tokenizer(files)) {
      for (String line : Files.readAllLines(Path.of("src/test/resources/golden/spans.jsonl"))) {
        JsonNode golden = new ObjectMapper().readTree(line);
        Document document = Document.of(golden.path("title").asText(), golden.get("text").asText());
        Language language = languages.of(golden.get("language").asText());
        Prose prose = Prose.read(document, Markup.PLAIN, 1000);
        SpanReading reading =
            new SpanReader(model, tokenizer, 2)
                .read(TaggedText.of(prose, language, new PhraseList(List.of(), language)));
        golden
            .get("logits")
            .forEachEntry(
                (phrase, logits) -> {
                  float[] signals = signalsOf(reading, phrase);
                  for (int style = 0; style < SpanScores.STYLES.size(); style++) {
                    errors.accept(
                        Math.abs(
                            signals[SpanScores.STYLES.get(style).ordinal()]
                                - logits.get(style).asDouble()));
                  }
                });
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
