package io.promptrank.extract.language.detect;

import com.google.common.base.Suppliers;
import com.optimaize.langdetect.NgramFrequencyData;
import com.optimaize.langdetect.ngram.NgramExtractor;
import com.optimaize.langdetect.ngram.NgramExtractors;
import com.optimaize.langdetect.profiles.LanguageProfileReader;
import java.io.IOException;
import java.util.Collection;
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
  // The library's own allowance for an n-gram that a language has not shown.
  private static final double UNSEEN = 5e-5;

  private final List<String> languages;
  private final Supplier<NgramFrequencyData> frequencies =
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
    NgramFrequencyData data = frequencies.get();
    for (String gram : GRAMS.extractGrams(" " + text + " ")) {
      double[] shares = data.getProbabilities(gram);
      for (int i = 0; shares != null && i < sums.length; i++) {
        sums[i] += shares[i] == 0 ? 0 : weight * StrictMath.log1p(shares[i] / UNSEEN);
      }
    }
  }

  private NgramFrequencyData load() throws IOException {
    return NgramFrequencyData.create(
        new LanguageProfileReader().read(languages), GRAMS.getGramLengths());
  }
}
