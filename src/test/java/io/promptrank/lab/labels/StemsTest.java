package io.promptrank.lab.labels;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StemsTest {
  // The stems are those of NLTK's PorterStemmer in its default mode.
  @ParameterizedTest
  @CsvSource({
    "networks, network",
    "generalization, gener",
    "skies, sky",
    "dying, die",
    "news, news",
    "exceed, exceed",
    "ties, tie",
    "died, die",
    "flies, fli",
    "use, use",
    "using, use",
    "useful, use",
    "us, us",
    "aging, age",
    "traditionally, tradit",
    "carefully, care",
    "really, realli",
    "days, day",
    "deployed, deploy",
    "employer, employ",
    "fly, fli",
    "trying, tri",
    "by, by",
    "biology, biolog",
    "biological, biolog",
    "logic, logic",
    "as, as",
    "3d-printers, 3d-printer",
    "cafés, café"
  })
  void stemsAWordAsThePapersStemmerDoes(String word, String stem) {
    assertThat(Stems.in("en").of(word)).isEqualTo(stem);
  }

  @Test
  void ignoresCapitalsAndTheKindOfSpace() {
    assertThat(Stems.in("en").of(" Neural\u00A0\n NETWORKS ")).isEqualTo("neural network");
    assertThat(Stems.in("en").of(" ")).isEmpty();
  }

  @Test
  void anAccentMayBeACharacterOfItsOwn() {
    assertThat(Stems.in("en").of("cafe\u0301s")).isEqualTo("café");
  }

  @Test
  void leavesAnEndlessWordAlone() {
    String word = "y".repeat(1_000_000);

    assertThat(Stems.in("en").of(word)).isEqualTo(word);
  }

  @ParameterizedTest
  @CsvSource({
    "de, Defekte Wasch-Maschinen, defekt wasch maschin",
    "ru, ключевую ставку, ключев ставк",
    "pl, Kody odbioru, kody odbioru"
  })
  void anotherLanguageHasSnowballsStemmerOrNone(String language, String phrase, String stems) {
    assertThat(Stems.in(language).of(phrase)).isEqualTo(stems);
  }
}
