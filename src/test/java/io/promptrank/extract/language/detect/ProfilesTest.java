package io.promptrank.extract.language.detect;

import static org.assertj.core.api.Assertions.assertThat;

import com.optimaize.langdetect.NgramFrequencyData;
import com.optimaize.langdetect.ngram.NgramExtractors;
import com.optimaize.langdetect.profiles.LanguageProfileReader;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProfilesTest {
  @Test
  void theSharesAreThoseOfTheLibrarysOwnReader() throws IOException {
    var library =
        NgramFrequencyData.create(
            new LanguageProfileReader().read(List.of("en", "de", "vi")), List.of(1, 2, 3));
    double[] expected = new double[3];
    for (String gram : NgramExtractors.standard().extractGrams(" the wärmepumpe việt ")) {
      double[] shares = library.getProbabilities(gram);
      for (int i = 0; shares != null && i < 3; i++) {
        expected[i] += StrictMath.log1p(shares[i] / 5e-5);
      }
    }
    double[] sums = new double[3];

    new Profiles("en de vi").add("the wärmepumpe việt", 1, sums);

    assertThat(sums).containsExactly(expected).doesNotContain(0);
  }
}
