package io.promptrank.extract.score.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.google.common.collect.Lists;
import io.promptrank.TestModels;
import io.promptrank.extract.language.English;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.runtime.GpuGraph;
import io.promptrank.model.runtime.LanguageModel;
import io.promptrank.model.runtime.Tokenizer;
import io.promptrank.model.runtime.Turns;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the scorer to what Hugging Face transformers gives in fp32, with one plain pass for each
 * phrase. {@code -Dgolden.model=t5-base,flan-t5-small,bart-base} checks those instead of the small
 * ones.
 */
@ParameterizedClass
@MethodSource("models")
class GoldenTest {
  /**
   * The paper scores from "about" to the token after the phrase: those are the golden
   * log-probabilities from index {@code about}, less the last {@code unscored}.
   */
  record Model(String place, String name, double int8Error, int about, int unscored) {
    ModelFiles open() throws IOException {
      return TestModels.open(place + name);
    }
  }

  static Stream<Model> models() {
    List<String> wanted =
        List.of(System.getProperty("golden.model", "t5-small,tiny-gated-t5,tiny-bart").split(","));
    return Stream.of(
            new Model("google-t5/", "t5-small", 0.65, 4, 2),
            new Model("google-t5/", "t5-base", 0.4, 4, 2),
            new Model("google/", "flan-t5-small", 0.65, 4, 2),
            new Model("facebook/", "bart-base", 0.45, 5, 1),
            new Model(TestModels.TINY, "tiny-gated-t5", 0.65, 3, 1),
            new Model(TestModels.TINY, "tiny-bart", 0.2, 5, 1))
        .filter(model -> wanted.contains(model.name()));
  }

  private static final Prompt PAPER =
      new Prompt(English.PROMPTS.encoder(), English.PROMPTS.decoder());

  @Parameter Model model;

  record Phrase(String phrase, int[] decoderIds, float[] logProbs) {}

  record Case(String text, int[] encoderIds, List<Phrase> phrases) {
    List<String> spellings() {
      return phrases.stream().map(Phrase::phrase).toList();
    }
  }

  private static List<Case> cases;
  private static Tokenizer tokenizer;
  private static LanguageModel fp32;
  private static LanguageModel int8;
  private static final GpuGraph GPU = new GpuGraph();
  private static LanguageModel gpuGraph;

  @BeforeParameterizedClassInvocation
  static void load(Model model) throws IOException {
    try (var lines = GoldenTest.class.getResourceAsStream("/golden/" + model.name() + ".jsonl")) {
      cases =
          new ObjectMapper()
              .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
              .readerFor(Case.class)
              .<Case>readValues(lines)
              .readAll();
    }
    assertThat(cases).hasSize(3);
    ModelFiles files = model.open();
    tokenizer = new Tokenizer(files);
    fp32 =
        LanguageModel.load(
            files, Engine.FP32, (task, done, total) -> {}, Turns.NONE, new WorkMetrics());
    int8 =
        LanguageModel.load(
            files, Engine.INT8, (task, done, total) -> {}, Turns.NONE, new WorkMetrics());
    gpuGraph = GPU.languageModel(files);
  }

  @AfterParameterizedClassInvocation
  static void close() {
    tokenizer.close();
    fp32.close();
    int8.close();
    gpuGraph.close();
  }

  @Test
  void givesTheSameTokens() {
    PromptQuery scorer = new PromptQuery(fp32, tokenizer, PAPER, Memo.NONE);
    Template decoder = new Template(PAPER.decoder(), Prompt.PHRASE, tokenizer);
    for (Case golden : cases) {
      assertThat(scorer.source(golden.text())).isEqualTo(golden.encoderIds());
      for (Phrase phrase : golden.phrases()) {
        Continuation asked = scorer.continuation(decoder.fill(phrase.phrase()));
        int[] ids = phrase.decoderIds();
        int end = ids.length - model.unscored() - 1;
        assertThat(asked.tokens()).isEqualTo(Arrays.copyOf(ids, end));
        assertThat(asked.endings()).containsExactly(ids[end]);
        assertThat(asked.firstScored()).isEqualTo(model.about() + 1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 160})
  void givesTheSameLogProbabilitiesInFp32AtAnyMicroBatchSize(int nodes) {
    assertGolden(
        "fp32, " + nodes + " nodes", Lists.transform(cases, golden -> scores(fp32, nodes, golden)));
  }

  @Test
  void theGpusGraphGivesThemForABatchOfUnlikeLengths() {
    assertGolden(
        "a batch on " + GpuGraph.device(),
        GPU.inOneBatch(cases, golden -> scores(gpuGraph, Engine.CUDA.microBatchNodes(), golden)));
  }

  private List<Likelihood> scores(LanguageModel loaded, int nodes, Case golden) {
    return new TreeDecoder(loaded, nodes, Memo.NONE)
        .score(golden.encoderIds(), golden.phrases().stream().map(this::whole).toList());
  }

  private void assertGolden(String how, List<List<Likelihood>> scores) {
    double largest = 0;
    for (int at = 0; at < cases.size(); at++) {
      Case golden = cases.get(at);
      List<Likelihood> found = scores.get(at);
      for (int i = 0; i < golden.phrases().size(); i++) {
        float[] expected = golden.phrases().get(i).logProbs();
        float[] actual = Arrays.copyOf(found.get(i).tokens(), found.get(i).tokens().length + 1);
        actual[actual.length - 1] = found.get(i).ending();
        assertThat(actual).containsExactly(expected, within(0.002f));
        for (int token = 0; token < expected.length; token++) {
          largest = Math.max(largest, Math.abs(actual[token] - expected[token]));
        }
      }
    }
    System.out.printf("%s, %s: largest error %.5f%n", model.name(), how, largest);
  }

  @Test
  void staysCloseInInt8() {
    PromptQuery scorer = new PromptQuery(int8, tokenizer, PAPER, Memo.NONE);
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    for (Case golden : cases) {
      Map<String, Likelihood> found = scorer.score(golden.text(), golden.spellings());
      for (Phrase phrase : golden.phrases()) {
        double expected = 0;
        for (int i = model.about(); i < phrase.logProbs().length - model.unscored(); i++) {
          expected += phrase.logProbs()[i];
        }
        errors.accept(Math.abs(found.get(phrase.phrase()).sum() - expected));
      }
    }
    System.out.printf("%s, int8: mean error %.3f%n", model.name(), errors.getAverage());
    assertThat(errors.getAverage()).isLessThanOrEqualTo(model.int8Error());
  }

  @Test
  void givesTheSameBitsInInt8WhateverTheOrderOfPhrases() {
    PromptQuery scorer = new PromptQuery(int8, tokenizer, PAPER, Memo.NONE);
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
        new PromptQuery(int8, tokenizer, PAPER, Memo.NONE)
            .source("a </s> <s> <mask> <extra_id_0> b");
    Map<String, Integer> controls = new HashMap<>(tokenizer.controlTokens());
    controls.remove("<unk>");
    assertThat(Arrays.copyOfRange(source, int8.opening().length, source.length - 1))
        .doesNotContain(controls.values().toArray(Integer[]::new));
  }

  @Test
  void fillsABlankInTheModelsOwnWay() {
    BlankQuery scorer = new BlankQuery(fp32, tokenizer, "Keywords:", "Abstract:", Memo.NONE);
    int[] inASentence = tokenizer.encode("about tidal turbines");
    int[] phrase = scorer.tokens("tidal turbines");
    assertThat(inASentence).endsWith(phrase);
    Likelihood found = scorer.score(cases.get(0).text(), List.of(phrase)).get(0);
    assertThat(found.tokens()).hasSameSizeAs(phrase);
    assertThat(found.sum()).isNegative().isFinite();
  }

  private Continuation whole(Phrase phrase) {
    int[] ids = phrase.decoderIds();
    return new Continuation(Arrays.copyOf(ids, ids.length - 1), 1, new int[] {ids[ids.length - 1]});
  }
}
