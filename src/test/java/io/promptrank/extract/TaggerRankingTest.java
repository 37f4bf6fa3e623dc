package io.promptrank.extract;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Options;
import io.promptrank.document.Warning;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class TaggerRankingTest extends FittedRankingTest {
  @Override
  String ranking() {
    return "default-1";
  }

  @Test
  void aSubjectWithItsVerbRanksBelowTheSubject() throws IOException {
    try (KeyphraseExtractor none = KeyphraseExtractor.builder().model("none").build()) {
      assertThat(none.extract(Document.of("Interest rates rise")).keyphrases())
          .extracting(Keyphrase::text)
          .startsWith("Interest rates", "Interest rates rise");
    }
  }

  @Test
  void warnsWhenTheDecodersBudgetEndsTheWindows() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 300; i++) {
      text.append("It is the xq%dzv kq%dwx vz%dqj valve, and so it was. ".formatted(i, i, i));
    }
    try (var wide =
        KeyphraseExtractor.builder()
            .model(TestModels.SMALL)
            .ranking(ranking())
            .maxWindows(16)
            .build()) {
      Document document = Document.of(text.toString()).with(Options.NONE.withLanguage("en"));
      assertThat(wide.extract(document).warnings()).containsExactly(Warning.TRUNCATED);
    }
  }

  @Test
  void aLanguageThatIsGivenIsNotDetected() {
    Extraction found = extractor.extract(Document.of(TIDES).with(Options.NONE.withLanguage("de")));
    assertThat(found.keyphrases()).isEmpty();
    assertThat(found.language()).isEqualTo("de");
    assertThat(found.warnings()).containsExactly(Warning.UNSUPPORTED_LANGUAGE);
  }

  @Test
  void warnsOfWordsPastTheBudget() throws IOException {
    try (var brief = KeyphraseExtractor.builder().model("none").maxDocumentWords(13).build()) {
      Extraction found = brief.extract(Document.of(MINUTES + TIDES));
      assertThat(found.warnings()).containsExactly(Warning.TRUNCATED);
      assertThat(found.keyphrases())
          .map(Keyphrase::key)
          .contains("budget")
          .doesNotContain("tidal turbine");
    }
  }

  @Test
  void findsATopicThatFirstAppearsOnPageNine() {
    String late =
        "A chemical spill closed the port. Crews contained the chemical spill. ".repeat(4);
    Extraction found = extractor.extract(Document.of(MINUTES.repeat(350) + late));
    assertThat(found.keyphrases()).map(Keyphrase::text).contains("chemical spill");
    assertThat(found.warnings()).isEmpty();
  }
}
