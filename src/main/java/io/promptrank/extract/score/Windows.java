package io.promptrank.extract.score;

import java.util.ArrayList;
import java.util.List;

/** The parts of a document that the encoder reads. */
public final class Windows {
  /** About as many as the encoder's 512 tokens hold. */
  private static final int WORDS = 350;

  /** Up to here, a second window would cost much and add little. */
  private static final int WORDS_FOR_ONE = 2 * WORDS;

  private Windows() {}

  /** The opening, then up to {@code max - 1} more, spread evenly to the end. */
  static List<String> of(String prose, int max) {
    List<Integer> starts = new ArrayList<>();
    for (int at = 0; at < prose.length(); at = after(prose, at, 1)) {
      starts.add(at);
    }
    int count = count(starts.size(), max);
    List<String> windows = new ArrayList<>();
    for (int window = 0; window < count; window++) {
      int start =
          starts.get(
              window == 0 ? 0 : (int) ((long) window * (starts.size() - WORDS) / (count - 1)));
      // No word is shorter than a token, so the encoder, and not this cut, ends the window.
      windows.add(prose.substring(start, after(prose, start, 512)).strip());
    }
    return windows;
  }

  public static int count(int words, int max) {
    return words < WORDS_FOR_ONE ? 1 : Math.min(max, words / WORDS);
  }

  static String firstWords(String prose, int words) {
    return prose.substring(0, after(prose, 0, words)).strip();
  }

  private static int after(String prose, int from, int words) {
    int at = from;
    for (int passed = 0; at < prose.length() && passed < words; at++) {
      passed += prose.charAt(at) <= ' ' ? 1 : 0;
    }
    return at;
  }
}
