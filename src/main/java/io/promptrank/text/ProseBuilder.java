package io.promptrank.text;

import io.promptrank.document.Document;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers prose from a reader of one kind of text, and tidies its characters on the way. */
final class ProseBuilder {
  // Bounds the work on text without white space. Ordinary prose takes about six a word.
  private static final int CHARACTERS_A_WORD = 40;
  // Unicode's own bound for stream-safe text; normalising a longer run takes quadratic time.
  private static final int MAX_MARKS = 30;

  private final int maxWords;
  private final long maxLength;
  private final StringBuilder text = new StringBuilder();
  private final List<Prose.Part> parts = new ArrayList<>();
  private int[] starts = new int[256];
  private int[] ends = new int[256];
  private char gap = '\n';
  private int words;
  private boolean full;

  ProseBuilder(int maxWords) {
    this.maxWords = maxWords;
    this.maxLength = (long) maxWords * CHARACTERS_A_WORD;
  }

  void startField(Document.Field field) {
    endBlock();
    parts.add(new Prose.Part(field, text.length()));
  }

  /** No phrase or sentence goes on past this point. */
  void endBlock() {
    gap = '\n';
  }

  /** Whether the budget is spent and something has been left out, so that a reader may stop. */
  boolean isFull() {
    return full;
  }

  /** Adds the characters of the current field, {@code source}, from one offset to another. */
  void copy(String source, int from, int to) {
    int at = from;
    while (at < to && !full) {
      int first = source.codePointAt(at);
      int end = at + Character.charCount(first);
      if (isSpace(first)) {
        gap = gap == '\n' ? gap : ' ';
      } else if (Character.getType(first) != Character.FORMAT) {
        for (int marks = 0;
            marks < MAX_MARKS && end < to && isMark(source.codePointAt(end));
            marks++) {
          end += Character.charCount(source.codePointAt(end));
        }
        add(tidy(source.substring(at, end), first), at, end);
      }
      at = end;
    }
  }

  Prose build() {
    return new Prose(text.toString(), starts, ends, List.copyOf(parts), words, full);
  }

  /** Takes ligatures apart and puts accents on. Signs stay, or "Acme™" would be "AcmeTM". */
  private static String tidy(String character, int first) {
    if (first < 0x80 && character.length() == 1) {
      return character;
    }
    if (Character.getType(first) == Character.SURROGATE) {
      return "\uFFFD";
    }
    String compatible = Normalizer.normalize(character, Normalizer.Form.NFKC);
    boolean plain = Character.isLetterOrDigit(first) && compatible.indexOf(' ') < 0;
    return plain ? compatible : character;
  }

  private void add(String characters, int start, int end) {
    if ((gap != 0 && words == maxWords) || text.length() >= maxLength) {
      full = true;
      return;
    }
    if (gap != 0) {
      if (words++ > 0) {
        put(gap, start, start);
      }
      gap = 0;
    }
    for (int i = 0; i < characters.length(); i++) {
      put(characters.charAt(i), start, end);
    }
  }

  private void put(char character, int start, int end) {
    int at = text.length();
    if (at == starts.length) {
      starts = Arrays.copyOf(starts, 2 * at);
      ends = Arrays.copyOf(ends, 2 * at);
    }
    text.append(character);
    starts[at] = start;
    ends[at] = end;
  }

  static boolean isSpace(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || Character.isISOControl(c);
  }

  static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.ENCLOSING_MARK;
  }
}
