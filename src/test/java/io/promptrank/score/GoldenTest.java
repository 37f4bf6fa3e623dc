package io.promptrank.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.promptrank.TestModels;
import io.promptrank.model.Engine;
import io.promptrank.model.GpuGraph;
import io.promptrank.model.Ledger;
import io.promptrank.model.ModelFiles;
import io.promptrank.model.T5;
import io.promptrank.model.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the scorer to what Hugging Face transformers gives in fp32, with one plain pass for each
 * phrase. {@code -Dgolden.model=t5-base} checks the default model instead of the small one.
 */
class GoldenTest {
  private static final String MODEL = System.getProperty("golden.model", "t5-small");
  private static final Map<String, Double> INT8_ERROR = Map.of("t5-small", 0.65, "t5-base", 0.4);
  // The golden log-probabilities start at "book". The paper scores from "about" to a bare space.
  private static final int ABOUT = 4;
  private static final int FULL_STOP_AND_END = 2;

  record Phrase(String phrase, int[] decoderIds, float[] logProbs) {}

  record Case(String text, int[] encoderIds, List<Phrase> phrases) {
    List<String> spellings() {
      return phrases.stream().map(Phrase::phrase).toList();
    }
  }

  private static List<Case> cases;
  private static Tokenizer tokenizer;
  private static T5 fp32;
  private static T5 int8;
  private static T5 gpuGraph;

  @BeforeAll
  static void load() throws IOException {
    try (var lines = GoldenTest.class.getResourceAsStream("/golden/" + MODEL + ".jsonl")) {
      cases =
          new ObjectMapper()
              .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
              .readerFor(Case.class)
              .<Case>readValues(lines)
              .readAll();
    }
    assertThat(cases).hasSize(3);
    ModelFiles files = TestModels.open("google-t5/" + MODEL);
    tokenizer = new Tokenizer(files);
    fp32 = T5.load(files, Engine.FP32, (task, done, total) -> {}, new Ledger());
    int8 = T5.load(files, Engine.INT8, (task, done, total) -> {}, new Ledger());
    gpuGraph = GpuGraph.onCpu(files);
  }

  @AfterAll
  static void close() {
    tokenizer.close();
    fp32.close();
    int8.close();
    gpuGraph.close();
  }

  @Test
  void givesTheSameTokens() {
    PhraseScorer scorer = new PhraseScorer(fp32, tokenizer, Prompt.PAPER, Memo.NONE);
    Template decoder = new Template(Prompt.PAPER.decoder(), Prompt.PHRASE, tokenizer);
    for (Case golden : cases) {
      assertThat(scorer.source(golden.text())).isEqualTo(golden.encoderIds());
      for (Phrase phrase : golden.phrases()) {
        Continuation asked = scorer.continuation(decoder.fill(phrase.phrase()));
        int[] ids = phrase.decoderIds();
        int end = ids.length - FULL_STOP_AND_END - 1;
        assertThat(asked.tokens()).isEqualTo(Arrays.copyOf(ids, end));
        assertThat(asked.endings()).containsExactly(ids[end]);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 32, 160})
  void givesTheSameLogProbabilitiesInFp32AtAnyMicroBatchSize(int nodes) {
    assertGolden(fp32, nodes);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 2200})
  void theGpusGraphGivesThemToo(int nodes) {
    assertGolden(gpuGraph, nodes);
  }

  private void assertGolden(T5 model, int nodes) {
    double largest = 0;
    for (Case golden : cases) {
      List<Likelihood> found =
          new TreeScorer(model, nodes, Memo.NONE)
              .score(golden.encoderIds(), golden.phrases().stream().map(this::whole).toList());
      for (int i = 0; i < found.size(); i++) {
        float[] expected = golden.phrases().get(i).logProbs();
        float[] actual = Arrays.copyOf(found.get(i).tokens(), found.get(i).tokens().length + 1);
        actual[actual.length - 1] = found.get(i).ending();
        assertThat(actual).containsExactly(expected, within(0.002f));
        for (int token = 0; token < expected.length; token++) {
          largest = Math.max(largest, Math.abs(actual[token] - expected[token]));
        }
      }
    }
    System.out.printf(
        "%s, %s, %d nodes: largest error %.5f%n", MODEL, model.variant(), nodes, largest);
  }

  @Test
  void staysCloseInInt8() {
    PhraseScorer scorer = new PhraseScorer(int8, tokenizer, Prompt.PAPER, Memo.NONE);
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    for (Case golden : cases) {
      Map<String, Likelihood> found = scorer.score(golden.text(), golden.spellings());
      for (Phrase phrase : golden.phrases()) {
        double expected = 0;
        for (int i = ABOUT; i < phrase.logProbs().length - FULL_STOP_AND_END; i++) {
          expected += phrase.logProbs()[i];
        }
        errors.accept(Math.abs(found.get(phrase.phrase()).sum() - expected));
      }
    }
    System.out.printf("%s, int8: mean error %.3f%n", MODEL, errors.getAverage());
    assertThat(errors.getAverage()).isLessThanOrEqualTo(INT8_ERROR.get(MODEL));
  }

  @Test
  void givesTheSameBitsInInt8WhateverTheOrderOfPhrases() {
    PhraseScorer scorer = new PhraseScorer(int8, tokenizer, Prompt.PAPER, Memo.NONE);
    Case golden = cases.get(0);
    List<String> reversed = new ArrayList<>(golden.spellings());
    Collections.reverse(reversed);
    assertThat(scorer.score(golden.text(), reversed))
        .usingRecursiveComparison()
        .isEqualTo(scorer.score(golden.text(), golden.spellings()));
  }

  @Test
  void readsControlTokensInADocumentAsText() {
    int[] source =
        new PhraseScorer(int8, tokenizer, Prompt.PAPER, Memo.NONE).source("a </s> <extra_id_0> b");
    assertThat(Arrays.copyOf(source, source.length - 1))
        .doesNotContain(
            tokenizer.controlTokens().get("</s>"), tokenizer.controlTokens().get("<extra_id_0>"));
  }

  private Continuation whole(Phrase phrase) {
    int[] ids = phrase.decoderIds();
    return new Continuation(Arrays.copyOf(ids, ids.length - 1), 1, new int[] {ids[ids.length - 1]});
  }
}
