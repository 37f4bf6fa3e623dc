package io.promptrank.extract.language.detect;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.primitives.Doubles;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.util.ULocale;
import io.promptrank.extract.language.Language;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Names the language of a text's opening. English is the language of footers, error messages and
 * product names, so another wins with a small share of the text. Thread-safe.
 */
public final class LanguageIdentifier {
  private static final String ENGLISH = "en";
  private static final int SAMPLE_CHARACTERS = 1500;
  private static final Pattern SENTENCE_END = Pattern.compile("\\n|(?<=[.!?]) |[。！？]");
  private static final Pattern ADDRESS = Pattern.compile("(?<![!-~])[!-~]*?(?:://|@|www\\.)[!-~]*");
  private static final Pattern WORD =
      Pattern.compile(
          "\\p{IsLatin}[\\p{IsLatin}\\p{M}']*+|\\p{IsHan}++|[\\p{L}&&\\P{IsCommon}][[\\p{L}\\p{M}]&&\\P{IsLatin}&&\\P{IsHan}]*+");

  private static final double LEAST_SHARE = 0.2;

  /** A letter this far into the text counts for half, since a writer comes before the footer. */
  private static final double HALF_WAY = 70;

  /** A letter of these writes a syllable or more. */
  private static final Set<UnicodeScript> DENSE =
      EnumSet.of(
          UnicodeScript.HAN, UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL);

  private static final int DENSE_WEIGHT = 3;

  /** A Japanese headline has little kana beside its Chinese characters. */
  private static final double LEAST_KANA = 0.04;

  /** Fewer letters of another script are symbols in a formula. */
  private static final int SHORTEST_FOREIGN_WORD = 2;

  // In log-likelihood, as in ScriptFamily.
  private static final double ENGLISH_LEAD = 6;
  private static final double LEAD_AN_ENGLISH_WORD = 3;

  /** What a part of a text needs over English to speak for the whole. */
  private static final double LEAD_OF_A_PART = 20;

  /** A capital within a sentence may mark a name, which any language may quote. */
  private static final double CAPITALISED = 0.5;

  private static final int COMMON_WORDS = 20_000;

  private final ScriptFamily latin =
      new ScriptFamily(
          ENGLISH,
          "fr de es pt it nl pl tr id vi",
          "sv da no fi cs ro hu sk hr",
          "is sl et lv lt sq ca eu cy tl sw af gl ga ms so");
  private final Map<UnicodeScript, ScriptFamily> families =
      Map.of(
          UnicodeScript.CYRILLIC, new ScriptFamily("ru", "uk", "bg sr", "mk be"),
          UnicodeScript.ARABIC, new ScriptFamily("ar", "fa ur"),
          UnicodeScript.DEVANAGARI, new ScriptFamily("hi", "mr ne"));
  private final Language english;

  /**
   * What each word in Latin script says for each language. Summing its n-grams is the slow part.
   */
  private final LoadingCache<String, double[]> evidence =
      Caffeine.newBuilder()
          .maximumSize(COMMON_WORDS)
          .executor(Runnable::run)
          .build(this::evidenceOf);

  /** A word, its script, and how much of the text it is. */
  private record Seen(
      String text, UnicodeScript script, int sentence, boolean capitalised, double weight) {}

  public LanguageIdentifier(Language english) {
    this.english = english;
  }

  /**
   * An ISO 639 code, or {@code und} for a script that tells none. Text without letters is English.
   */
  public String languageOf(String prose) {
    List<Seen> words = wordsOf(prose.substring(0, Math.min(prose.length(), SAMPLE_CHARACTERS)));
    Map<UnicodeScript, List<Seen>> byScript =
        words.stream()
            .collect(Collectors.groupingBy(Seen::script, TreeMap::new, Collectors.toList()));
    List<Seen> inLatin =
        Objects.requireNonNullElse(byScript.remove(UnicodeScript.LATIN), List.of());
    double other = weight(words) - weight(inLatin);
    return byScript.isEmpty() || other < LEAST_SHARE * weight(words)
        ? inLatin(inLatin)
        : inOther(byScript);
  }

  private static List<Seen> wordsOf(String sample) {
    List<Seen> words = new ArrayList<>();
    String[] sentences =
        SENTENCE_END.split(ADDRESS.matcher(sample).replaceAll("").replace('’', '\''), -1);
    double letters = 0;
    for (int sentence = 0; sentence < sentences.length; sentence++) {
      int opening = words.size();
      for (Matcher word = WORD.matcher(sentences[sentence]); word.find(); ) {
        String run = word.group();
        UnicodeScript script = UnicodeScript.of(run.codePointAt(0));
        int size = run.length() * (DENSE.contains(script) ? DENSE_WEIGHT : 1);
        if (script == UnicodeScript.LATIN || size >= SHORTEST_FOREIGN_WORD) {
          boolean capitalised = words.size() > opening && Character.isUpperCase(run.charAt(0));
          words.add(
              new Seen(
                  run.toLowerCase(Locale.ROOT),
                  script,
                  sentence,
                  capitalised,
                  size / (1 + letters / HALF_WAY)));
          letters += size;
        }
      }
    }
    return words;
  }

  private String inLatin(List<Seen> words) {
    // The sentences that are less like English than like some other language.
    List<Seen> foreign =
        words.stream()
            .collect(Collectors.groupingBy(Seen::sentence, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(sentence -> !latin.best(sums(sentence)).equals(ENGLISH))
            .flatMap(List::stream)
            .toList();
    double[] plain = sums(foreign.stream().filter(word -> !word.capitalised()).toList());
    boolean enough =
        weight(foreign) >= LEAST_SHARE * weight(words)
            && Doubles.max(plain) - plain[0] > LEAD_OF_A_PART;
    boolean most = weight(foreign) >= (1 - LEAST_SHARE) * weight(words);
    return latin.best(sums(enough && !most ? foreign : words));
  }

  private double[] sums(List<Seen> words) {
    double[] sums = latin.priors();
    sums[0] += ENGLISH_LEAD;
    // A word that is repeated says no more.
    Set<String> counted = new HashSet<>();
    for (Seen word : words.stream().filter(seen -> counted.add(seen.text())).toList()) {
      double[] own = evidence.get(word.text());
      for (int i = 0; i < sums.length; i++) {
        sums[i] += own[i] * (word.capitalised() ? CAPITALISED : 1);
      }
    }
    return sums;
  }

  /**
   * Terse English has no stop words, and Latin roots that look French; but our tagger knows its
   * words.
   */
  private double[] evidenceOf(String word) {
    double[] sums = new double[latin.priors().length];
    latin.add(word, 1, sums);
    boolean known = word.length() > 3 && english.commonness(word) > 0;
    sums[0] +=
        (known ? LEAD_AN_ENGLISH_WORD : 0)
            + (english.isStopWord(word) ? ScriptFamily.LEAD_A_STOP_WORD : 0);
    return sums;
  }

  private String inOther(Map<UnicodeScript, List<Seen>> byScript) {
    UnicodeScript script =
        Collections.max(
                byScript.entrySet(), Comparator.comparingDouble(own -> weight(own.getValue())))
            .getKey();
    ScriptFamily family = families.get(script);
    if (family != null) {
      double[] sums = family.priors();
      byScript.getOrDefault(script, List.of()).forEach(word -> family.add(word.text(), 1, sums));
      return family.best(sums);
    }
    double kana =
        weight(byScript.getOrDefault(UnicodeScript.HIRAGANA, List.of()))
            + weight(byScript.getOrDefault(UnicodeScript.KATAKANA, List.of()));
    if (kana > LEAST_KANA * weight(byScript.getOrDefault(script, List.of()))) {
      return "ja";
    }
    String name = UScript.getShortName(UScript.getCodeFromName(script.name()));
    return ULocale.addLikelySubtags(new ULocale("und_" + name))
        .toLanguageTag()
        .replaceFirst("-.*", "");
  }

  private static double weight(List<Seen> words) {
    return words.stream().mapToDouble(Seen::weight).sum();
  }

  /** Loads the profiles of Latin script. */
  void preload() {
    var unused = evidence.get("the");
  }
}
