package io.promptrank.lab.labels;

import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import opennlp.tools.stemmer.PorterStemmer;

/**
 * Published figures use NLTK's variant of Porter's stemmer, so OpenNLP's stems are amended where
 * the two differ. Thread-safe.
 */
final class NltkPorter {
  private static final Set<String> UNCHANGED =
      Set.of("sky", "news", "howe", "proceed", "exceed", "succeed");
  private static final Map<String, String> IRREGULAR =
      Map.of("skies", "sky", "dying", "die", "lying", "lie", "tying", "tie");

  private static final Pattern SHORT_IE = Pattern.compile(".ie[sd]");
  private static final Pattern ADVERB = Pattern.compile("[aeiouy][^aeiou].*(?:al|ful)ly$");
  private static final Pattern SHORT_E =
      Pattern.compile("[aeiou][^aeiou](?:e|ed|e?ing|eful(?:ly|ness)?)s?");
  private static final Pattern CONSONANT_Y = Pattern.compile(".+[^aeiou]y");
  private static final Pattern VOWEL_Y = Pattern.compile("[aeiou]y(?:s|ed|ings?)?$");
  private static final Pattern LOGI = Pattern.compile("[aeiouy].*logi$");

  private NltkPorter() {}

  static String ofWord(String word) {
    // The patterns, and Porter's test for a consonant, are not made for one endless word.
    if (UNCHANGED.contains(word) || word.length() > 200) {
      return word;
    } else if (IRREGULAR.containsKey(word)) {
      return IRREGULAR.get(word);
    } else if (word.matches("(?:inn|out|cann)ings?")) {
      return word.replaceFirst("s$", "");
    } else if (SHORT_IE.matcher(word).matches()) {
      return word.substring(0, 3); // ties, died
    } else if (SHORT_E.matcher(word).matches()) {
      return word.substring(0, 2) + "e"; // use, aging, useful
    } else if (ADVERB.matcher(word).find()) {
      return ofWord(word.substring(0, word.length() - 2)); // traditionally, carefully
    }
    String stem = new PorterStemmer().stem(word);
    String head = stem.substring(0, stem.length() - 1);
    if (stem.endsWith("i") && VOWEL_Y.matcher(word).find()) {
      return head + "y"; // days, deployed
    } else if (CONSONANT_Y.matcher(stem).matches()
        && !word.startsWith(stem + "e")
        && word.substring(stem.length()).matches("s|ings?|")) {
      return head + "i"; // fly, trying
    }
    return LOGI.matcher(stem).find() && !word.startsWith(stem + "c") ? head : stem; // biology
  }
}
