package io.promptrank.extract;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Options;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every ranking with fitted weights does. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FittedRankingTest {
  static final String TIDES =
      "Tidal turbines turn the flow of coastal water into electricity. Unlike wind farms, a tidal"
          + " turbine has an output that NOAA can forecast years ahead. Salt water corrodes the"
          + " blades, so maintenance costs remain high.";
  static final String MINUTES =
      "The committee met again and reviewed the budget. Members asked about parking fees. ";

  @AutoClose KeyphraseExtractor extractor;

  /** Its name in an event. */
  abstract String ranking();

  @BeforeAll
  void open() throws IOException {
    extractor = KeyphraseExtractor.builder().model(TestModels.SMALL).ranking(ranking()).build();
  }

  List<Keyphrase> ranked(Options options) {
    return extractor.extract(Document.of(TIDES).with(options)).keyphrases();
  }

  List<String> keys(Options options) {
    return ranked(options).stream().map(Keyphrase::key).toList();
  }

  @Test
  void putsTheSubjectFirstAndMergesItsVariants() {
    Keyphrase first = ranked(Options.NONE).get(0);
    assertThat(first.key()).isEqualTo("tidal turbine");
    assertThat(first.count()).isEqualTo(2);
    assertThat(extractor.provenance().ranking()).isEqualTo(ranking());
  }

  @Test
  void aNameOfOrdinaryWordsKeepsItsFormInAKey() {
    String text =
        "The bank of the river hosts an office of the World Bank, which lends to the United States. C++ is fast.";
    assertThat(extractor.extract(Document.of(text)).keyphrases())
        .map(Keyphrase::key)
        .contains("World Bank", "United States", "C++");
  }

  @Test
  void theModelsDoNotBuryALateSubjectUnderAVariedOpening() {
    StringBuilder text = new StringBuilder("Someone once smelt a gas leak. ");
    for (String kind : "tidal wind steam marine hydraulic coastal".split(" ", -1)) {
      for (String part : "turbine rotor generator cable platform foundation".split(" ", -1)) {
        text.append(
            "The %s %s was built on time, and it has been in use ever since then. "
                .formatted(kind, part));
      }
    }
    text.append("A gas leak closed the school. Crews traced the gas leak to a valve. ".repeat(4));
    assertThat(extractor.extract(Document.of(text.toString())).keyphrases())
        .map(Keyphrase::text)
        .contains("gas leak");
  }

  @Test
  void scoresAreFallingProbabilities() {
    assertThat(ranked(Options.NONE.withTopK(100)))
        .map(Keyphrase::score)
        .hasSizeGreaterThan(8)
        .isSortedAccordingTo(Comparator.reverseOrder())
        .allSatisfy(score -> assertThat(score).isStrictlyBetween(0.0, 1.0));
  }

  @Test
  void aShorterListIsTheStartOfALongerOne() {
    assertThat(ranked(Options.NONE.withTopK(3))).isEqualTo(ranked(Options.NONE).subList(0, 3));
  }

  @Test
  void minScoreCutsTheList() {
    List<Keyphrase> all = ranked(Options.NONE);
    assertThat(ranked(Options.NONE.withMinScore(all.get(1).score()))).isEqualTo(all.subList(0, 2));
  }

  @Test
  void countsOfWordsBoundThePhrases() {
    assertThat(keys(Options.NONE.withMaxWords(1))).contains("NOAA").noneMatch(k -> k.contains(" "));
    assertThat(keys(Options.NONE.withMinWords(2)))
        .contains("wind farm")
        .allMatch(k -> k.contains(" "));
  }

  @Test
  void aStopPhraseTakesItsWordsOutOnlyWhereItOccurs() {
    assertThat(keys(Options.NONE.withTopK(100).withStopPhrases(List.of("SALT WATERS"))))
        .contains("coastal water")
        .noneMatch(key -> key.contains("salt"));
  }

  @Test
  void aBoostPhraseRanksHigher() {
    Options all = Options.NONE.withTopK(100);
    assertThat(keys(all.withBoostPhrases(List.of("Blade"))).indexOf("blade"))
        .isBetween(0, keys(all).indexOf("blade") - 1);
  }

  @Test
  void aVocabularyIsRankedWhereItOccursEvenIfItHoldsNoNounPhrase() {
    assertThat(keys(Options.NONE.withVocabulary(List.of("Wind Farm", "years ahead", "coal"))))
        .containsExactlyInAnyOrder("Wind Farm", "years ahead");
  }

  @Test
  void aResultDoesNotDependOnWhatElseIsInFlight() {
    List<Document> documents =
        IntStream.range(0, 12).mapToObj(i -> Document.of(TIDES.substring(i * 10))).toList();
    assertThat(documents.parallelStream().map(extractor::extract).toList())
        .isEqualTo(documents.stream().map(extractor::extract).toList());
  }

  @Test
  void aNameThatLooksPluralKeepsItsEnding() {
    String text =
        "Jenkins is down, and the jobs on Kubernetes cannot reach Postgres. We run it on Windows.";

    assertThat(extractor.extract(Document.of(text)).keyphrases())
        .map(Keyphrase::key)
        .contains("Jenkins", "Kubernetes", "Postgres", "Windows");
  }
}
