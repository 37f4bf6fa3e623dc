package io.promptrank.extract.language;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrenchPluralsTest {
  @ParameterizedTest
  @CsvSource({
    "banques,banque",
    "espagnoles,espagnole",
    "bureaux,bureau",
    "journaux,journal",
    "travaux,travail",
    "enjeux,enjeu",
    "tuyaux,tuyau",
    "matériaux,matériau",
    "emplois,emploi",
    "délais,délai",
    "jours,jour",
    "partis,parti",
    "détenus,détenu",
    "bijoux,bijou",
    "grands-parents,grand-parent",
    "cafés,café"
  })
  void findsTheSingular(String plural, String singular) {
    assertThat(FrenchPlurals.singular(plural)).isEqualTo(singular);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pays",
        "maïs",
        "cactus",
        "verglas",
        "temps",
        "prix",
        "taux",
        "gaz",
        "procès",
        "mois",
        "français",
        "discours",
        "virus",
        "avis",
        "religieux",
        "cas",
        "bus",
        "rendez-vous"
      })
  void leavesWhatOnlyLooksPlural(String word) {
    assertThat(FrenchPlurals.singular(word)).isEqualTo(word);
  }
}
