package io.promptrank.extract.text;

import io.promptrank.extract.text.Word.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a block of prose into words. Names and compounds stay whole: C++, COVID-19, AT&amp;T,
 * Node.js, state-of-the-art.
 */
final class Words {
  private static final int MAX_WORD_LENGTH = 64;

  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?:[a-z][a-z0-9+]{1,15}://|www\\.|mailto:|[\\w.+-]{0,64}@\\w|[~.]{0,2}/[\\w.-]{1,64}/"
              + "|[a-z]:\\\\|[\\w.-]{1,64}\\.[a-z]{2,6}/\\w"
              + "|(?-i:[a-z0-9.-]{1,64}\\.(?:com|org|edu|gov))\\b)\\S*",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern CLITIC =
      Pattern.compile("(?<=.)(?:n't|'(?:s|d|m|ll|re|ve))$", Pattern.CASE_INSENSITIVE);
  private static final Pattern INITIALS = Pattern.compile("(?:\\p{L}\\.){1,5}\\p{L}|Ph\\.D");
  // Versions and times, which have letters and yet name nothing: v2.1, 3.0.0-rc1, 9:30am.
  private static final Pattern FIGURES =
      Pattern.compile("(?:[vV]\\d+\\.\\d|\\d+\\.\\d+\\.[\\dx]|\\d[\\dT-]*:\\d\\d).*");
  // Hashes and UUIDs: hexadecimal, with digits on both sides of a letter.
  private static final Pattern HASH =
      Pattern.compile("(?=.*\\d-?[a-fA-F]+-?\\d)(?:0x)?\\p{XDigit}{7,}(?:-\\p{XDigit}+)*");
  private static final Set<String> ABBREVIATIONS =
      Set.of(
          ("mr mrs ms dr prof st mt jr sr sen rep gov gen lt col sgt capt rev inc corp co ltd bros vs"
                  + " etc al cf fig figs eq eqs ref refs vol pp approx dept jan feb aug sept oct nov dec")
              .split(" "));

  private final String text;
  private final int limit;
  private final boolean anyScript;
  private final List<Word> words = new ArrayList<>();
  private int spacedEnd;

  private Words(String text, int limit, boolean anyScript) {
    this.anyScript = anyScript;
    this.text = text;
    this.limit = limit;
  }

  /**
   * The words of {@code text}, which has plain punctuation, from one offset to another. With {@code
   * anyScript}, a run of {@linkplain UnspacedScripts unspaced} letters is cut into words too.
   */
  static List<Word> split(String text, int from, int to, boolean anyScript) {
    Words splitter = new Words(text, to, anyScript);
    splitter.scan(from);
    return splitter.words;
  }

  /** The same text, at the same offsets, with typographic quotes and hyphens made plain. */
  static String withPlainPunctuation(String text) {
    char[] plain = text.toCharArray();
    for (int i = 0; i < plain.length; i++) {
      plain[i] =
          switch (plain[i]) {
            case '‘', '’', 'ʼ', '´' -> '\'';
            case '“', '”', '„', '«', '»' -> '"';
            case '‐', '‑' -> '-';
            default -> plain[i];
          };
    }
    return new String(plain);
  }

  private void scan(int from) {
    Matcher address = ADDRESS.matcher(text);
    int at = from;
    boolean quoted = false;
    while (at < limit) {
      int c = text.codePointAt(at);
      boolean opens =
          at == from
              || " ([<\"'".indexOf(text.charAt(at - 1)) >= 0
              || isUnspaced(at - 1)
              || isWideSign(at - 1);
      if (c == ' ') {
        at++;
      } else if (isUnspaced(at)) {
        at = unspacedWords(at);
      } else if (opens && address.region(at, endOfSpaced(at)).lookingAt()) {
        at = add(at, withoutClosingSigns(at, address.end()), Kind.OPAQUE);
      } else if (Character.isLetterOrDigit(c) || (opens && c == '.' && isLetter(at + 1))) {
        at = word(at);
      } else if (c == '\'' && isDetachedPossessive(at)) {
        at = add(at, at + 2, Kind.CLITIC);
      } else if (c == '\'' && !opens && !quoted && at(at - 1) == 's' && at(at + 1) == ' ') {
        // As in "the workers' union".
        at = add(at, at + 1, Kind.CLITIC);
      } else {
        quoted = c == '\'' ? opens : quoted;
        int end = at + Character.charCount(c);
        while (end < limit && (at(end) == c || ProseBuilder.isMark(at(end)))) {
          end += Character.charCount(at(end));
        }
        at = add(at, end, Kind.SIGN);
      }
    }
  }

  private int unspacedWords(int start) {
    int end = start;
    while (isUnspaced(end) || ProseBuilder.isMark(at(end))) {
      end += Character.charCount(at(end));
    }
    int from = start;
    for (int edge : UnspacedScripts.wordEnds(text.substring(start, end))) {
      from =
          add(
              from,
              start + edge,
              start + edge - from > MAX_WORD_LENGTH ? Kind.OPAQUE : Kind.LETTERS);
    }
    return end;
  }

  /** No space parts an address from the Chinese that follows it. */
  private int endOfSpaced(int from) {
    for (spacedEnd = Math.max(spacedEnd, from);
        spacedEnd < limit && !isUnspaced(spacedEnd) && !isWideSign(spacedEnd); ) {
      spacedEnd++;
    }
    return spacedEnd;
  }

  private boolean isUnspaced(int index) {
    return anyScript && UnspacedScripts.has(at(index));
  }

  /** Such a sign has its space built in. */
  private boolean isWideSign(int index) {
    return anyScript && "。、，：；！？（）「」".indexOf(at(index)) >= 0;
  }

  private int word(int start) {
    int end = start + Character.charCount(at(start));
    int part = start;
    while (end < limit) {
      if (isWordCharacter(end)) {
        end += Character.charCount(at(end));
      } else if (isLetter(end - 1) && text.startsWith("++", end)) {
        end += 2;
      } else if (isWordCharacter(end + 1) && joins(part, end)) {
        part = ++end;
      } else {
        break;
      }
    }
    if (end - start > MAX_WORD_LENGTH) {
      return add(start, end, Kind.OPAQUE);
    }
    String word = text.substring(start, end);
    if (word.codePoints().noneMatch(Character::isLetter)) {
      return add(start, end, Kind.NUMBER);
    }
    if (word.chars().anyMatch(Character::isDigit)) {
      if (isPrice(start) || FIGURES.matcher(word).matches()) {
        return add(start, end, Kind.NUMBER);
      } else if (HASH.matcher(word).matches()) {
        return add(start, end, Kind.OPAQUE);
      }
    }
    Matcher clitic = CLITIC.matcher(word);
    if (word.indexOf('\'') > 0 && clitic.find()) {
      return add(add(start, start + clitic.start(), Kind.LETTERS), end, Kind.CLITIC);
    }
    boolean signed = (at(end) == '#' || at(end) == '+') && !isWordCharacter(end + 1);
    boolean dotted = at(end) == '.' && at(end + 1) != '.' && isAbbreviation(word, end);
    return add(start, signed || dotted ? end + 1 : end, Kind.LETTERS);
  }

  /** Whether the sign at {@code sign} joins the letters from {@code part} on to those after it. */
  private boolean joins(int part, int sign) {
    int before = at(sign - 1);
    int after = at(sign + 1);
    return switch (at(sign)) {
      case '-', '_', '&', '\'', '+' -> true;
      case ',', ':' -> Character.isDigit(before) && Character.isDigit(after);
      // A missing space after a full stop is more common than a name such as "System.Text".
      case '.' ->
          sign - part == 1
              || !(Character.isUpperCase(after) && Character.isLowerCase(at(sign + 2)));
      // TCP/IP and km/h are one thing; "input/output" is two.
      case '/' ->
          (!Character.isLowerCase(before) && !Character.isLowerCase(at(sign + 2)))
              || sign - part == 1
              || !isWordCharacter(sign + 2);
      default -> false;
    };
  }

  private boolean isAbbreviation(String word, int end) {
    if (word.length() == 1) {
      // An initial stands between names or before a species; "vitamin D." ends a sentence.
      boolean afterName = words.isEmpty() || words.get(words.size() - 1).isCapitalised();
      return Character.isUpperCase(word.charAt(0))
          && at(end + 1) == ' '
          && (Character.isLowerCase(at(end + 2))
              || (afterName && Character.isUpperCase(at(end + 2))));
    }
    return ABBREVIATIONS.contains(word.toLowerCase(Locale.ROOT))
        || INITIALS.matcher(word).matches();
  }

  /** As in "$5m" and "£20-a-month". */
  private boolean isPrice(int start) {
    return start > 0
        && Character.getType(text.charAt(start - 1)) == Character.CURRENCY_SYMBOL
        && Character.isDigit(at(start));
  }

  /** As in "U.S.'s", and in text that was split into tokens before. */
  private boolean isDetachedPossessive(int apostrophe) {
    return !words.isEmpty() && at(apostrophe + 1) == 's' && !isWordCharacter(apostrophe + 2);
  }

  private int withoutClosingSigns(int start, int end) {
    int last = end;
    while (last > start + 1 && ".,;:!?)]>\"'".indexOf(text.charAt(last - 1)) >= 0) {
      last--;
    }
    return last;
  }

  private int add(int start, int end, Kind kind) {
    words.add(new Word(text.substring(start, end), start, end, kind));
    return end;
  }

  private int at(int index) {
    return index < limit ? text.codePointAt(index) : -1;
  }

  private boolean isLetter(int index) {
    return Character.isLetter(at(index));
  }

  private boolean isWordCharacter(int index) {
    int c = at(index);
    boolean lettered =
        Character.isLetterOrDigit(c) || ProseBuilder.isMark(c) || ProseBuilder.isJoiner(c);
    return (lettered && !isUnspaced(index)) || (c >= '₀' && c <= '₉');
  }
}
