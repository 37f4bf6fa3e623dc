package io.promptrank.concept;

import io.promptrank.extract.language.Language;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Finds the labels that have a word, by its stem in any language. Thread-safe. */
final class LabelIndex {
  private static final Pattern QUALIFIER = Pattern.compile("(?<=\\S)\\s++\\([^()]*+\\)\\s*+$");
  private static final Pattern LIST = Pattern.compile(", (?:and )?| (?:&|and|und|et) | ?/ ?");
  private static final int SHORT_WORD = 5;
  private static final Set<String> EMPTY_WORDS =
      Set.of("a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "s", "the", "to", "with");

  /**
   * One way to write a concept.
   *
   * @param piece whether it is but one item of a label such as "Hotels and Motels"
   * @param qualified whether its label says in brackets which sense is meant
   */
  record Form(
      int concept,
      Taxonomy.Label label,
      String text,
      int[] words,
      boolean piece,
      boolean qualified) {}

  /**
   * Each word's stem in one language, and the same sorted, with the word's index in the low bits.
   */
  private record Stems(long[] byWord, long[] sorted) {}

  private final List<Form> forms = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final int[][] formsOfWord;
  private final float[] weights;
  private final float[] totals;
  private final Map<String, Stems> stems = new ConcurrentHashMap<>();

  LabelIndex(Taxonomy taxonomy) {
    Map<String, Integer> indexes = new HashMap<>();
    for (int concept = 0; concept < taxonomy.size(); concept++) {
      for (Taxonomy.Label label : taxonomy.get(concept).labels()) {
        String text =
            label.text().endsWith(")")
                ? QUALIFIER.matcher(label.text()).replaceFirst("")
                : label.text();
        add(concept, label, text, false, indexes);
        String plain = StringUtils.stripAccents(text).replaceAll("(?<=\\p{L})-(?=\\p{L})", "");
        if (!plain.equals(text)
            && !text.contains(" ")
            && StringUtils.isAsciiPrintable(plain)
            && !text.matches(".*[äöüåÄÖÜÅ].*")) {
          // "Cafés" and "Wi-Fi" are also typed plainly. Those vowels make other words.
          add(concept, label, plain, true, indexes);
        }
        List<String> pieces = List.of(LIST.split(text, -1));
        // In "Oil and Gas Industry", "Oil" is no whole item.
        // Nor is "Paris" one of "Paris, Texas", or "Bed" of "Bed and Breakfast": the items of a
        // pair are plurals or fields.
        boolean items =
            pieces.size() > 2
                || (!text.contains(",")
                    && pieces.stream()
                        .allMatch(piece -> piece.endsWith("s") || piece.length() > SHORT_WORD));
        if (pieces.size() > 1
            && items
            && pieces.stream().noneMatch(piece -> piece.contains(" ") || piece.length() < 3)) {
          for (String piece : pieces) {
            add(concept, label, piece, true, indexes);
          }
        }
      }
    }
    int[] counts = new int[words.size()];
    forms.forEach(form -> Arrays.stream(form.words()).distinct().forEach(word -> counts[word]++));
    weights = new float[words.size()];
    formsOfWord = new int[words.size()][];
    for (int word = 0; word < weights.length; word++) {
      // A word of many labels says less about each.
      weights[word] =
          EMPTY_WORDS.contains(words.get(word))
              ? 1e-4f
              : (float) Math.log(2 + (double) forms.size() / counts[word]);
      formsOfWord[word] = new int[counts[word]];
    }
    totals = new float[forms.size()];
    for (int form = forms.size() - 1; form >= 0; form--) {
      for (int word : Arrays.stream(forms.get(form).words()).distinct().toArray()) {
        formsOfWord[word][--counts[word]] = form;
        totals[form] += weights[word];
      }
    }
  }

  private void add(
      int concept, Taxonomy.Label label, String text, boolean piece, Map<String, Integer> indexes) {
    int[] own =
        Terms.of(text).stream()
            .mapToInt(
                unit ->
                    indexes.computeIfAbsent(
                        unit.toLowerCase(Locale.ROOT).replace("i\u0307", "i"),
                        word -> {
                          words.add(word);
                          return words.size() - 1;
                        }))
            .toArray();
    if (own.length > 0) {
      forms.add(
          new Form(
              concept, label, text, own, piece, !piece && text.length() < label.text().length()));
    }
  }

  int size() {
    return forms.size();
  }

  Form form(int index) {
    return forms.get(index);
  }

  String word(int index) {
    return words.get(index);
  }

  int[] formsOf(int word) {
    return formsOfWord[word];
  }

  float weight(int word) {
    return weights[word];
  }

  /** The weight of a form's words. */
  float total(int form) {
    return totals[form];
  }

  long stemOf(int word, Language language) {
    return in(language).byWord()[word];
  }

  /** The words with that hash of a stem. */
  IntStream wordsOf(long stem, Language language) {
    long[] sorted = in(language).sorted();
    int found = Arrays.binarySearch(sorted, stem << Terms.INDEX_BITS);
    return IntStream.iterate(
            found < 0 ? -found - 1 : found,
            at -> at < sorted.length && sorted[at] >> Terms.INDEX_BITS == stem,
            at -> at + 1)
        .map(at -> (int) (sorted[at] & ((1 << Terms.INDEX_BITS) - 1)));
  }

  private Stems in(Language language) {
    return stems.computeIfAbsent(
        language.code(),
        code -> {
          long[] byWord =
              words.stream().mapToLong(word -> Terms.hash(Terms.stem(word, language))).toArray();
          return new Stems(
              byWord,
              IntStream.range(0, byWord.length)
                  .mapToLong(word -> byWord[word] << Terms.INDEX_BITS | word)
                  .sorted()
                  .toArray());
        });
  }
}
