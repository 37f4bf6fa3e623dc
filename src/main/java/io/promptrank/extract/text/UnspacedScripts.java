package io.promptrank.extract.text;

import com.ibm.icu.text.BreakIterator;
import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** The scripts that put no space between words: Chinese, Japanese, Thai, Lao, Khmer and Burmese. */
public final class UnspacedScripts {
  private static final int FIRST = 0x0E00;
  private static final Set<UnicodeScript> SCRIPTS =
      EnumSet.of(
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.THAI,
          UnicodeScript.LAO,
          UnicodeScript.KHMER,
          UnicodeScript.MYANMAR);

  /** It lengthens a vowel in either kind of kana, and so has no script. */
  private static final char LONG_VOWEL = 'ー';

  private UnspacedScripts() {}

  /** Whether a code point is a letter or a mark of one of them. */
  public static boolean has(int c) {
    return c >= FIRST
        && (Character.isLetter(c) || ProseBuilder.isMark(c))
        && (c == LONG_VOWEL || SCRIPTS.contains(UnicodeScript.of(c)));
  }

  /** Where each word of a run of their letters ends, by ICU's dictionaries. */
  static int[] wordEnds(String run) {
    BreakIterator edges = BreakIterator.getWordInstance(Locale.ROOT);
    edges.setText(run);
    return IntStream.iterate(edges.next(), end -> end != BreakIterator.DONE, end -> edges.next())
        .toArray();
  }
}
