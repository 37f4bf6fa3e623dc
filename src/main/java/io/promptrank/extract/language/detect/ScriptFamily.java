package io.promptrank.extract.language.detect;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Doubles;
import io.promptrank.extract.language.Language;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The languages that share a script, told apart by letter n-grams, stop words and how widely each
 * is written. A wide lead in the last is what makes five words enough. Thread-safe.
 */
final class ScriptFamily {
  // In log-likelihood. They were chosen on openings of five words, in the span model's training
  // data.
  private static final double LEAD_A_TIER = 4;
  static final double LEAD_A_STOP_WORD = 3;

  /** Lucene's lists that are not in a folder named for the language's code. */
  private static final Map<String, String> SNOWBALL =
      Map.ofEntries(
          Map.entry("da", "danish"),
          Map.entry("de", "german"),
          Map.entry("es", "spanish"),
          Map.entry("fi", "finnish"),
          Map.entry("fr", "french"),
          Map.entry("hu", "hungarian"),
          Map.entry("id", "indonesian"),
          Map.entry("it", "italian"),
          Map.entry("nl", "dutch"),
          Map.entry("no", "norwegian"),
          Map.entry("pt", "portuguese"),
          Map.entry("ru", "russian"),
          Map.entry("sv", "swedish"));

  private final Profiles profiles;
  private final double[] priors;
  private final Supplier<List<Set<String>>> stopWords;

  /** Each tier has codes parted by spaces, and is written less widely than the one before it. */
  ScriptFamily(String... tiers) {
    profiles = new Profiles(String.join(" ", tiers));
    priors =
        IntStream.range(0, tiers.length)
            .boxed()
            .flatMap(tier -> Stream.of(tiers[tier].split(" ")).map(code -> -LEAD_A_TIER * tier))
            .mapToDouble(prior -> prior)
            .toArray();
    stopWords =
        Suppliers.memoize(
            () -> profiles.languages().stream().map(ScriptFamily::stopWordsOf).toList());
  }

  private static Set<String> stopWordsOf(String code) {
    String path =
        SNOWBALL.containsKey(code)
            ? "snowball/" + SNOWBALL.get(code) + "_stop.txt"
            : code.replace("cs", "cz") + "/stopwords.txt";
    URL list = ScriptFamily.class.getResource("/org/apache/lucene/analysis/" + path);
    return list == null ? Set.of() : Language.wordsIn(list);
  }

  /** Each language's standing before any word is seen, in the order of the tiers. */
  double[] priors() {
    return priors.clone();
  }

  /** Adds what a word in lower case says for each language. */
  void add(String word, double weight, double[] sums) {
    profiles.add(word.replace('\'', ' '), weight, sums);
    for (int i = 0; i < sums.length; i++) {
      sums[i] += stopWords.get().get(i).contains(word) ? weight * LEAD_A_STOP_WORD : 0;
    }
  }

  String best(double[] sums) {
    return profiles.languages().get(Doubles.indexOf(sums, Doubles.max(sums)));
  }
}
