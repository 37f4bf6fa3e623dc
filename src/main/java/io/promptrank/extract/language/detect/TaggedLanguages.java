package io.promptrank.extract.language.detect;

import static io.promptrank.extract.language.detect.LatinScript.ENGLISH;

import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.detect.LatinScript.Evidence;
import io.promptrank.extract.text.Prose;
import io.promptrank.extract.text.Sentences;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The languages that have a tagger, for the rankings that need one. It finds a document's language
 * by its script, then by English function words, and only then by letter n-grams. Latin text that
 * is too short to tell is English. Thread-safe; keep one, since it loads n-grams when it first
 * needs them.
 */
public final class TaggedLanguages implements Languages {
  // A smaller part, such as a quotation or a footer, would not speak for the document.
  private static final double LEAST_SHARE = 0.2;
  private static final double MUCH_DOUBT = 0.4;

  private final SortedMap<String, Language> languages =
      new TreeMap<>(
          Map.of(
              "en",
              Language.english(Language.Reading.TAGGER),
              "fr",
              Language.french(Language.Reading.TAGGER)));
  private final LatinScript latinScript =
      new LatinScript(all().stream().map(Language::grammar).toList());
  private final OtherScripts otherScripts = new OtherScripts();

  /** In order of their codes. */
  public Collection<Language> all() {
    return languages.values();
  }

  @Override
  public @Nullable Language of(String code) {
    return languages.get(code);
  }

  /** Of several supported languages in one document, the one with most text is chosen. */
  @Override
  public Detected detect(Prose prose) {
    Set<String> supported = this.languages.keySet();
    List<Passage> all = Sentences.of(prose, word -> false).stream().map(Passage::new).toList();
    Map<Passage, String> languages = languagesOf(all);
    String language = choose(languages, supported);
    if (!supported.contains(language)) {
      return new Detected(language, prose.keeping(List.of()), !all.isEmpty());
    }
    List<Passage> kept =
        all.stream().filter(p -> languages.getOrDefault(p, language).equals(language)).toList();
    return kept.size() == all.size()
        ? new Detected(language, prose, false)
        : new Detected(language, prose.keeping(kept.stream().map(Passage::words).toList()), true);
  }

  /** The language of each passage that has letters. */
  private Map<Passage, String> languagesOf(List<Passage> all) {
    List<Passage> other = all.stream().filter(Passage::isInOtherScript).toList();
    List<Passage> latin = all.stream().filter(p -> p.weight() > 0 && !p.isInOtherScript()).toList();
    Map<Passage, String> languages = new HashMap<>();
    if (!other.isEmpty()) {
      String language = otherScripts.languageOf(other);
      other.forEach(passage -> languages.put(passage, language));
    }
    List<Passage> doubtful = latin.stream().filter(p -> !p.isPlainlyEnglish()).toList();
    double doubt = (double) weight(doubtful) / Math.max(1, weight(latin));
    String main = doubt > MUCH_DOUBT ? latinScript.ofDocument(doubtful).orElse(ENGLISH) : ENGLISH;
    boolean bilingual = doubt <= 1 - LEAST_SHARE;
    latin.forEach(passage -> languages.put(passage, languageOf(passage, main, bilingual)));
    return languages;
  }

  /**
   * For a passage in Latin script, which takes the {@code main} language unless it is unlike it.
   */
  private String languageOf(Passage passage, String main, boolean bilingual) {
    List<Passage> alone = List.of(passage);
    if (main.equals(ENGLISH)) {
      return passage.isLikelyEnglish()
          ? ENGLISH
          : latinScript.otherThanEnglish(alone, Evidence.STRONG).orElse(ENGLISH);
    }
    boolean mayBeEnglish = bilingual || passage.isPlainlyEnglish();
    return mayBeEnglish && latinScript.otherThanEnglish(alone, Evidence.SLIGHT).isEmpty()
        ? ENGLISH
        : main;
  }

  private static String choose(Map<Passage, String> languages, Set<String> supported) {
    Map<String, Integer> weights = new TreeMap<>();
    languages.forEach(
        (passage, language) -> weights.merge(language, passage.weight(), Integer::sum));
    double least = LEAST_SHARE * weights.values().stream().mapToInt(weight -> weight).sum();
    Comparator<Map.Entry<String, Integer>> readableFirst =
        Comparator.comparing(
            share -> supported.contains(share.getKey()) && share.getValue() >= least);
    return weights.entrySet().stream()
        .max(readableFirst.thenComparing(Map.Entry.comparingByValue()))
        .map(Map.Entry::getKey)
        .orElse(ENGLISH);
  }

  private static int weight(List<Passage> passages) {
    return passages.stream().mapToInt(Passage::weight).sum();
  }
}
