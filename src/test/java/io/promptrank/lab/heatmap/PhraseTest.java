package io.promptrank.lab.heatmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.document.Options;
import io.promptrank.extract.Analysis;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.score.Breakdown.Part;
import io.promptrank.extract.score.Factor;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class PhraseTest {
  private static final Document TIDES =
      Document.of(
              "Interest rates rise",
              "Tidal turbines turn coastal water into power. A tidal turbine has blades, as a windmill has.")
          .with(
              Options.NONE
                  .withTopK(30)
                  .withMinScore(-Double.MAX_VALUE)
                  .withBoostPhrases(List.of("blade")));

  @Test
  void withoutAModelThePartsAddUpToTheLogOdds() throws IOException {
    List<Phrase> phrases = explained("none", "default");

    assertAddUp(phrases);
    assertThat(factors(phrases))
        .containsOnly(
            Factor.BASELINE,
            Factor.FREQUENCY,
            Factor.POSITION,
            Factor.SHAPE,
            Factor.CONTEXT,
            Factor.CLAUSE,
            Factor.OVERLAP,
            Factor.BOOST);
    assertThat(part(phrases, "Tidal turbines", Factor.FREQUENCY)).isPositive();
    assertThat(part(phrases, "Interest rates", Factor.POSITION))
        .isGreaterThan(part(phrases, "blades", Factor.POSITION));
  }

  @Test
  void theModelsHavePartsOfTheirOwn() throws IOException {
    List<Phrase> phrases = explained(TestModels.SMALL, "default-1");

    assertAddUp(phrases);
    assertThat(factors(phrases)).contains(Factor.LANGUAGE_MODEL, Factor.SIMILARITY);
  }

  @Test
  void theSpanModelHasAPartAndTheTaggersScoreIsSplitAmongItsOwn() throws IOException {
    List<Phrase> phrases = explained(TestModels.SMALL, "default");

    assertAddUp(phrases);
    assertThat(factors(phrases))
        .contains(Factor.SPAN_MODEL, Factor.LANGUAGE_MODEL, Factor.SIMILARITY);
    assertThat(part(phrases, "Tidal turbines", Factor.FREQUENCY)).isPositive();
  }

  @Test
  void thePapersPartsMultiplyToTheScore() throws IOException {
    List<Phrase> phrases = explained(TestModels.SMALL, "paper");

    assertThat(phrases)
        .allSatisfy(
            p ->
                assertThat(values(p).reduce(1, (a, b) -> a * b))
                    .isCloseTo(p.score(), withinPercentage(1e-6)));
    assertThat(factors(phrases))
        .containsOnly(Factor.LOG_PROBABILITY, Factor.LENGTH, Factor.POSITION_PENALTY, Factor.BOOST);
  }

  private static List<Phrase> explained(String model, String ranking) throws IOException {
    try (Pipeline pipeline = TestModels.pipeline(model, ranking)) {
      List<Phrase> all = phrases(pipeline.analyse(TIDES));
      assertThat(phrases(pipeline.analyse(TIDES.with(TIDES.options().withTopK(2)))))
          .as("runners-up come as they would with a larger top_k")
          .hasSizeGreaterThan(2)
          .isEqualTo(all.stream().limit(12).toList());
      assertThat(all)
          .isSortedAccordingTo(Comparator.comparingDouble(Phrase::score).reversed())
          .extracting(Phrase::text, Phrase::score, phrase -> phrase.places().size())
          .isEqualTo(
              pipeline.extract(TIDES).keyphrases().stream()
                  .map(k -> tuple(k.text(), k.score(), k.count()))
                  .toList());
      return all;
    }
  }

  private static List<Phrase> phrases(Analysis analysis) {
    return Phrase.allOf(analysis, analysis.keyphrases().size(), analysis.transcript());
  }

  private static void assertAddUp(List<Phrase> phrases) {
    assertThat(phrases)
        .allSatisfy(
            p ->
                assertThat(1 / (1 + Math.exp(-values(p).sum())))
                    .isCloseTo(p.score(), withinPercentage(1e-3)));
  }

  private static DoubleStream values(Phrase phrase) {
    return phrase.breakdown().parts().stream().mapToDouble(Part::value);
  }

  private static List<Factor> factors(List<Phrase> phrases) {
    return phrases.stream().flatMap(p -> p.breakdown().parts().stream()).map(Part::factor).toList();
  }

  private static double part(List<Phrase> phrases, String text, Factor factor) {
    return phrases.stream()
        .filter(phrase -> phrase.text().equals(text))
        .flatMap(phrase -> phrase.breakdown().parts().stream())
        .filter(part -> part.factor() == factor)
        .findFirst()
        .orElseThrow()
        .value();
  }
}
