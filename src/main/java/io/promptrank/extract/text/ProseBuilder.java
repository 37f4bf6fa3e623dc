package io.promptrank.extract.text;

import io.promptrank.document.Document;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers prose from a reader of one kind of text, and tidies its characters on the way. */
final class ProseBuilder {
  // Bounds the work on text without white space. Ordinary prose takes about six a word.
  private static final int CHARACTERS_A_WORD = 40;
  // A letter of an unspaced script counts for this many more, since about two are a word.
  private static final int UNSPACED_CHARACTERS = CHARACTERS_A_WORD / 2 - 1;

  // Unicode's own bound for stream-safe text; normalising a longer run takes quadratic time.
  private static final int MAX_MARKS = 30;
  // Each sign is a token to tag, with or without white space. Prose has one to five words.
  private static final int SIGNS_A_WORD = 3;
  private static final int SPARE_SIGNS = 100;
  private static final char SOFT_HYPHEN = '\u00AD';
  private static final char ESCAPE = '\u001B';
  // Colours and the like, in text from a log.
  private static final Pattern TERMINAL_CODE = Pattern.compile("\\e\\[[\\d;?]{0,40}+[A-Za-z]");
  // From Arabic to Sinhala.
  private static final int FIRST_JOINING = 0x0600;
  private static final int LAST_JOINING = 0x0DFF;

  // Thai and Lao letters that normalising would take apart, as no writer or dictionary does.
  private static final String WHOLE_LETTERS = "ำຳໜໝ";
  // Hangul's fillers, which people type for a blank that is not trimmed.
  private static final String BLANK_LETTERS = "\u115F\u1160\u3164\uFFA0";
  private static final char EMOJI_STYLE = '\uFE0F';

  /** What parts the next character from the last. A later one outweighs an earlier. */
  private enum Gap {
    NONE,
    SPACE,
    LINE,
    BLOCK
  }

  private final Cleaning cleaning;
  private final HtmlParser htmlParser;
  private final BitSet asidesOfField = new BitSet();
  private final BitSet asides = new BitSet();
  private final int maxWords;
  private final long maxLength;
  private final long maxSigns;
  private final StringBuilder text = new StringBuilder();
  private final List<Prose.Part> parts = new ArrayList<>();
  private int[] starts = new int[256];
  private int[] ends = new int[256];
  private Gap gap = Gap.BLOCK;
  private boolean afterSoftHyphen;
  private int words;
  private int signs;
  private long unspaced;
  private boolean full;

  ProseBuilder(int maxWords, Cleaning cleaning) {
    this.cleaning = cleaning;
    this.htmlParser = new HtmlParser(maxWords);
    this.maxWords = maxWords;
    this.maxLength = (long) maxWords * CHARACTERS_A_WORD;
    this.maxSigns = (long) maxWords * SIGNS_A_WORD + SPARE_SIGNS;
  }

  int maxWords() {
    return maxWords;
  }

  long maxLength() {
    return maxLength;
  }

  Cleaning cleaning() {
    return cleaning;
  }

  HtmlParser htmlParser() {
    return htmlParser;
  }

  int length() {
    return text.length();
  }

  /**
   * For a reader to mark, before it copies them: the current field's characters that are not the
   * document's own prose.
   */
  BitSet asidesOfField() {
    return asidesOfField;
  }

  void startField(Document.Field field) {
    asidesOfField.clear();
    endBlock();
    parts.add(new Prose.Part(field, text.length()));
  }

  void endWord() {
    widen(Gap.SPACE);
  }

  /** {@link LineEnds} will tell whether the line was wrapped. An empty line ends the block. */
  void endLine() {
    widen(gap == Gap.LINE ? Gap.BLOCK : Gap.LINE);
  }

  /** No phrase or sentence goes on past this point. */
  void endBlock() {
    widen(Gap.BLOCK);
  }

  /** Takes no more: the reader has left out the rest. */
  void truncate() {
    full = true;
  }

  /** Whether the budget is spent and something has been left out, so that a reader may stop. */
  boolean isFull() {
    return full;
  }

  /** Adds the characters of the current field, {@code source}, from one offset to another. */
  void copy(String source, int from, int to) {
    int at = from;
    while (at < to && !full) {
      if (source.charAt(at) == ESCAPE) {
        Matcher code = TERMINAL_CODE.matcher(source).region(at, to);
        if (code.lookingAt()) {
          at = code.end();
          continue;
        }
      }
      int end = endOfCharacter(source, at, to);
      accept(source.substring(at, end), at, end);
      at = end;
    }
  }

  /** Adds what the field's characters from one offset to another stand for, as an entity does. */
  void substitute(String meaning, int start, int end) {
    meaning.codePoints().forEach(c -> accept(Character.toString(c), start, end));
  }

  /** The prose, in which a carriage return stands for each line end that is yet to be settled. */
  Prose build() {
    return new Prose(text.toString(), starts, ends, List.copyOf(parts), asides, full);
  }

  private void widen(Gap wider) {
    gap = wider.compareTo(gap) > 0 ? wider : gap;
  }

  private static int endOfCharacter(String source, int at, int limit) {
    int first = source.codePointAt(at);
    int end = at + Character.charCount(first);
    if (isSpace(first) || isInvisible(first)) {
      return end;
    }
    for (int n = 0; n < MAX_MARKS && end < limit && goesOn(source.codePointAt(end)); n++) {
      end += Character.charCount(source.codePointAt(end));
    }
    return end;
  }

  /**
   * Besides marks: the voicing of half-width kana, and the vowel and ending of decomposed Hangul.
   */
  private static boolean goesOn(int c) {
    return isMark(c) || c == 0xFF9E || c == 0xFF9F || (c >= 0x1161 && c <= 0x11C2);
  }

  private void accept(String character, int start, int end) {
    int first = character.codePointAt(0);
    if (isSpace(first)) {
      endWord();
    } else if (isInvisible(first) && !isSpelling(first)) {
      afterSoftHyphen = first == SOFT_HYPHEN && gap == Gap.NONE;
    } else {
      add(tidy(character, first), start, end);
    }
  }

  /** In Persian and the scripts of India, a joiner is a part of a word's spelling. */
  private boolean isSpelling(int c) {
    int before = gap == Gap.NONE ? text.codePointBefore(text.length()) : 0;
    return isJoiner(c)
        && before >= FIRST_JOINING
        && before <= LAST_JOINING
        && (Character.isLetter(before) || isMark(before));
  }

  /** Takes ligatures apart and puts accents on. Signs stay, or "Acme™" would be "AcmeTM". */
  private static String tidy(String character, int first) {
    if ((first < 0x80 && character.length() == 1) || WHOLE_LETTERS.indexOf(first) >= 0) {
      return character;
    }
    boolean emojiOfLetter = Character.isLetter(first) && character.indexOf(EMOJI_STYLE) > 0;
    if (emojiOfLetter || Character.getType(first) == Character.SURROGATE) {
      return "\uFFFD";
    }
    String compatible = Normalizer.normalize(character, Normalizer.Form.NFKC);
    boolean plain =
        Character.isLetterOrDigit(first)
            && compatible.codePoints().allMatch(ProseBuilder::isInWord);
    return plain ? compatible : character;
  }

  // A letter such as ŉ comes apart into two words, which could not have offsets of their own.
  private static boolean isInWord(int c) {
    return (Character.isLetterOrDigit(c) && c != 'ʼ') || isMark(c);
  }

  private void add(String characters, int start, int end) {
    if (afterSoftHyphen && gap == Gap.LINE) {
      gap = Gap.NONE;
    }
    afterSoftHyphen = false;
    unspaced += UnspacedScripts.has(characters.codePointAt(0)) ? 1 : 0;
    if (isNewSign(characters.codePointAt(0))) {
      signs++;
    }
    full |=
        (gap != Gap.NONE && words == maxWords)
            || text.length() + unspaced * UNSPACED_CHARACTERS >= maxLength;
    full |= signs > maxSigns;
    if (full) {
      return;
    }
    if (gap != Gap.NONE && words++ > 0) {
      put(gap == Gap.SPACE ? ' ' : gap == Gap.LINE ? '\r' : '\n', start, start);
    }
    gap = Gap.NONE;
    for (int i = 0; i < characters.length(); i++) {
      put(characters.charAt(i), start, end);
    }
  }

  private boolean isNewSign(int c) {
    return !Character.isLetterOrDigit(c)
        && (text.isEmpty() || text.codePointBefore(text.length()) != c);
  }

  private void put(char character, int start, int end) {
    int at = text.length();
    if (at == starts.length) {
      starts = Arrays.copyOf(starts, 2 * at);
      ends = Arrays.copyOf(ends, 2 * at);
    }
    text.append(character);
    if (asidesOfField.get(start)) {
      asides.set(at);
    }
    starts[at] = start;
    ends[at] = end;
  }

  private static boolean isInvisible(int c) {
    return Character.getType(c) == Character.FORMAT;
  }

  static boolean isJoiner(int c) {
    return c == 0x200C || c == 0x200D;
  }

  static boolean isSpace(int c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || Character.isISOControl(c)
        || BLANK_LETTERS.indexOf(c) >= 0;
  }

  static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.ENCLOSING_MARK;
  }
}
