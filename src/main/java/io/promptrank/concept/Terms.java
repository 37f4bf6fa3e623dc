package io.promptrank.concept;

import com.google.common.hash.Hashing;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.text.UnspacedScripts;
import io.promptrank.extract.text.Word;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts labels and documents alike into the units that are matched. */
final class Terms {
  private static final Pattern UNIT =
      Pattern.compile("[\\p{L}\\p{N}\\p{M}]++(?:[+#]++(?![\\p{L}\\p{N}]))?");

  /** With 24 bits of a long left for a word's index. */
  static final int INDEX_BITS = 24;

  private Terms() {}

  /**
   * Runs of letters and figures, as "C++" is. Where words have no sure edges, each letter is one.
   */
  static List<String> of(String text) {
    List<String> units = new ArrayList<>();
    for (Matcher run = UNIT.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC));
        run.find(); ) {
      String word = run.group();
      int from = 0;
      for (int at = 0; at < word.length(); at = word.offsetByCodePoints(at, 1)) {
        int c = word.codePointAt(at);
        if (UnspacedScripts.has(c) || (c >= 0xAC00 && c <= 0xD7A3)) {
          if (from < at) {
            units.add(word.substring(from, at));
          }
          units.add(Character.toString(c));
          from = at + Character.charCount(c);
        }
      }
      if (from < word.length()) {
        units.add(word.substring(from));
      }
    }
    return units;
  }

  static String stem(String unit, Language language) {
    return language.fold(new Word(unit, 0, unit.length(), Word.Kind.LETTERS));
  }

  /** Stems are known by their hash, so that each language's index is an array of numbers. */
  static long hash(String stem) {
    return Hashing.farmHashFingerprint64().hashUnencodedChars(stem).asLong() >> INDEX_BITS;
  }
}
