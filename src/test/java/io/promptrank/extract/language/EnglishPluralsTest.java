package io.promptrank.extract.language;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnglishPluralsTest {
  @ParameterizedTest
  @CsvSource({
    "pumps,pump",
    "batteries,battery",
    "movies,movie",
    "boxes,box",
    "caches,cache",
    "databases,database",
    "viruses,virus",
    "analyses,analysis",
    "matrices,matrix",
    "fishermen,fisherman",
    "by-products,by-product",
    "GPUs,GPU"
  })
  void findsTheSingular(String plural, String singular) {
    assertThat(EnglishPlurals.singular(plural)).isEqualTo(singular);
  }

  @ParameterizedTest
  @ValueSource(strings = {"news", "physics", "status", "basis", "glass", "specimen", "AIDS", "US"})
  void leavesWhatIsNoPlural(String word) {
    assertThat(EnglishPlurals.singular(word)).isEqualTo(word);
  }
}
