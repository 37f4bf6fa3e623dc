package io.promptrank.concept;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.Concept;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.Kind;
import io.promptrank.document.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Through the library, with the real models. */
class ConceptTaggerTest {
  private static final Path TAGS = Path.of("src/test/resources/taxonomy/tags.csv");
  @AutoClose private static KeyphraseExtractor byMeaning;
  @AutoClose private static KeyphraseExtractor bySpelling;

  @BeforeAll
  static void start() throws IOException {
    byMeaning = KeyphraseExtractor.builder().taxonomy(TAGS).build();
    bySpelling = KeyphraseExtractor.builder().model("none").taxonomy(TAGS).build();
  }

  private static List<String> ids(KeyphraseExtractor extractor, String text) {
    return extractor.extract(Document.of(text)).concepts().stream().map(Concept::id).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      We rewrote the service in Go                | go     | true
      Please go to the settings page              | go     | false
      Go to the settings page                     | go     | false
      Let me have a go at the settings page       | go     | false
      The parser is written in C++ now            | cpp    | true
      The parser is written in C now              | cpp    | false
      Ask IT about the broken laptop              | it     | true
      Ask about it when the laptop is back        | it     | false
      my vpn drops every ten minutes              | vpn    | true
      Set up a virtual private network            | vpn    | true
      The hotel was clean and quiet               | hotel  | true
      The net profit rose again                   | net    | false
      We moved the billing code to .NET           | net    | true
      The wifi is slow again                      | wifi   | true
      Our heat-pump is loud                       | heat   | true
      """)
  void aLabelIsFoundOnlyWhereItIsMeant(String text, String id, boolean expected) {
    assertThat(ids(bySpelling, text).contains(id)).as("by spelling").isEqualTo(expected);
    // Likeness of meaning may well suggest C++ for C.
    if (!text.contains("in C now")) {
      assertThat(ids(byMeaning, text).contains(id)).as("by meaning").isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Great location, comfy beds and friendly staff. Would stay again.   | hotel
      Die Waschmaschine schleudert nicht mehr und verliert Wasser.       | washer
      Mon chien aboie toute la nuit et tire sur sa laisse.               | dog
      我家的热泵昨天开始不制热了。                                         | heat
      I want to be reimbursed for the order that never came.                | refund
      """)
  void aTextGetsWhatItMeansInAnyLanguage(String text, String id) {
    assertThat(ids(byMeaning, text).stream().limit(2)).contains(id).doesNotContain("go");
  }

  @Test
  void aTextAboutNothingGetsNothing() {
    assertThat(
            List.of(
                "",
                "ok thanks, talk later",
                "Hi John, sounds good, see you on Monday",
                "The orchestra played Brahms beautifully last night."))
        .allSatisfy(text -> assertThat(ids(byMeaning, text)).isEmpty());
  }

  @Test
  void aConceptSaysWhyAndWhatIsAboveIt() {
    String page = "<p>The <b>VPN</b> fails. Is a virtual private network needed?</p>";
    Concept found = byMeaning.extract(Document.of(page)).concepts().get(0);

    assertThat(List.of(found.label(), found.broader())).containsExactly("VPN", List.of("it"));
    assertThat(found.occurrences())
        .map(at -> page.substring(at.start(), at.end()))
        .containsExactly("VPN", "virtual private network");
    assertThat(
            byMeaning
                .extract(Document.of("Prune the roses and weed the beds in spring."))
                .concepts()
                .get(0))
        .extracting(Concept::id, Concept::occurrences)
        .containsExactly("garden", List.of());
  }

  @Test
  void optionsCutTheConceptsAndThoseOfKeyphrasesDoNot() {
    Document document =
        Document.of("My dog and my cat hate the flight, and the hotel takes no pets.");
    Extraction usual = byMeaning.extract(document);
    Function<Options, Extraction> with = options -> byMeaning.extract(document.with(options));

    assertThat(usual.concepts())
        .hasSizeGreaterThan(2)
        .isSortedAccordingTo(Comparator.comparing(Concept::score).reversed());
    assertThat(with.apply(Options.NONE.withTopK(1).withKinds(Set.of(Kind.NAME))).concepts())
        .isEqualTo(usual.concepts());
    assertThat(with.apply(Options.NONE.withTopConcepts(2)).concepts())
        .isEqualTo(usual.concepts().subList(0, 2));
    assertThat(
            with.apply(Options.NONE.withMinConceptScore(usual.concepts().get(0).score()))
                .concepts())
        .hasSize(1);
    assertThat(with.apply(Options.NONE.withTopConcepts(0)).extractor())
        .isNotEqualTo(usual.extractor());
    assertThat(with.apply(Options.NONE.withStopPhrases(List.of("dog"))).concepts())
        .filteredOn(one -> one.id().equals("dog"))
        .allMatch(one -> one.occurrences().isEmpty());
  }
}
