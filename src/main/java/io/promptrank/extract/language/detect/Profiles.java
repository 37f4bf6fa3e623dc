package io.promptrank.extract.language.detect;

import static com.google.common.base.Verify.verify;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.google.common.base.Suppliers;
import com.optimaize.langdetect.ngram.NgramExtractor;
import com.optimaize.langdetect.ngram.NgramExtractors;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;

/**
 * The letter n-grams of the languages that share a script, loaded when first needed. Thread-safe.
 *
 * <p>The library's own verdict samples n-grams and stops as soon as it is nearly certain, which it
 * is of most names. Summing them all gives a margin that tells weak evidence from strong.
 */
final class Profiles {
  /** The likeliest language, and its lead in log-likelihood over the script's first language. */
  record Guess(String language, double lead) {}

  private static final NgramExtractor GRAMS = NgramExtractors.standard();
  private static final int LONGEST_GRAM = 3;
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES).build();

  // The library's own allowance for an n-gram that a language has not shown.
  private static final double UNSEEN = 5e-5;

  private final List<String> languages;
  private final Supplier<Map<String, double[]>> frequencies =
      Suppliers.memoize(() -> Failable.get(this::load));

  Profiles(String languages) {
    this.languages = List.of(languages.split(" "));
  }

  Guess guess(Collection<String> words) {
    return guess(words, Map.of());
  }

  /** The {@code favoured} languages start with a lead. */
  Guess guess(Collection<String> words, Map<String, Double> favoured) {
    double[] sums =
        languages.stream().mapToDouble(code -> favoured.getOrDefault(code, 0.0)).toArray();
    add(String.join(" ", words), 1, sums);
    int best = 0;
    for (int i = 1; i < sums.length; i++) {
      best = sums[i] > sums[best] ? i : best;
    }
    return new Guess(languages.get(best), sums[best] - sums[0]);
  }

  List<String> languages() {
    return languages;
  }

  /** Adds to each language's sum the log-likelihood of a text in lower case, times a weight. */
  void add(String text, double weight, double[] sums) {
    Map<String, double[]> data = frequencies.get();
    for (String gram : GRAMS.extractGrams(" " + text + " ")) {
      double[] shares = data.get(gram);
      for (int i = 0; shares != null && i < sums.length; i++) {
        sums[i] += shares[i] == 0 ? 0 : weight * StrictMath.log1p(shares[i] / UNSEEN);
      }
    }
  }

  /**
   * Each n-gram's share among those of its length, in each language. The library's own reader would
   * take a fifth of the time to a first result.
   */
  private Map<String, double[]> load() throws IOException {
    Map<String, double[]> shares = new HashMap<>(1 << 16);
    double[][] totals = new double[LONGEST_GRAM + 1][languages.size()];
    for (int language = 0; language < languages.size(); language++) {
      try (JsonParser profile =
          JSON.createParser(
              NgramExtractor.class.getResourceAsStream("/languages/" + languages.get(language)))) {
        profile.nextToken();
        verify("freq".equals(profile.nextFieldName()));
        profile.nextToken();
        for (String gram = profile.nextFieldName(); gram != null; gram = profile.nextFieldName()) {
          int count = profile.nextIntValue(0);
          shares.computeIfAbsent(gram, key -> new double[languages.size()])[language] = count;
          totals[gram.length()][language] += count;
        }
      }
    }
    shares.forEach(
        (gram, own) -> {
          for (int i = 0; i < own.length; i++) {
            own[i] /= totals[gram.length()][i];
          }
        });
    return shares;
  }
}
