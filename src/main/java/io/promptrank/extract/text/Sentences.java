package io.promptrank.extract.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Splits prose into sentences of words. */
public final class Sentences {
  // A longer one is cut, so that no later stage meets an endless sentence.
  private static final int MAX_WORDS = 250;

  private Sentences() {}

  /**
   * The sentences, in order. {@code isStopWord} takes a word in lower case: after "U.S." or "Inc.",
   * a stop word with a capital opens a new sentence, while another word goes on with the name.
   */
  public static List<List<Word>> of(Prose prose, Predicate<String> isStopWord) {
    return of(prose, isStopWord, false);
  }

  /** With {@code anyScript}, {@linkplain UnspacedScripts unspaced} text is cut into words too. */
  public static List<List<Word>> of(Prose prose, Predicate<String> isStopWord, boolean anyScript) {
    String text = Words.withPlainPunctuation(prose.text());
    List<List<Word>> sentences = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int lineFeed = text.indexOf('\n', start);
      int end = lineFeed < 0 ? text.length() : lineFeed;
      List<Word> words = Words.split(text, start, end, anyScript);
      int first = 0;
      for (int next = 1; next <= words.size(); next++) {
        if (next == words.size()
            || next - first == MAX_WORDS
            || endsBefore(words, next, isStopWord)) {
          sentences.add(words.subList(first, next));
          first = next;
        }
      }
      start = end + 1;
    }
    return sentences;
  }

  private static boolean endsBefore(List<Word> words, int index, Predicate<String> isStopWord) {
    Word last = words.get(index - 1);
    Word next = words.get(index);
    if (last.kind() != Word.Kind.SIGN) {
      return last.text().endsWith(".") && next.isCapitalised() && isStopWord.test(next.lowerCase());
    }
    if (next.kind() == Word.Kind.SIGN && next.start() == last.end()) {
      return false;
    }
    return isStop(last) || (index > 1 && isClosing(last) && isStop(words.get(index - 2)));
  }

  private static boolean isStop(Word word) {
    return word.kind() == Word.Kind.SIGN
        && ".!?…。\uFF01\uFF1F।\u061F".indexOf(word.text().charAt(0)) >= 0;
  }

  private static boolean isClosing(Word word) {
    return "\"')]".indexOf(word.text().charAt(0)) >= 0;
  }
}
