package io.promptrank.extract.text;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** One line of a block, and what its shape says. It is empty beyond the block's ends. */
record Line(String text) {
  static final Line NONE = new Line("");

  private static final Pattern MARKER =
      Pattern.compile(
          "(?:[-*+–—·]|#{1,6}|\\(?(?:\\d{1,3}|[a-z]|[ivx]{2,4})[.)]|\\[[ xX]?]) |[•‣⁃\\p{So}\\p{Co}]");
  private static final Pattern RULE = Pattern.compile("[-=_*~#]{3,}+");
  private static final Pattern KEY = Pattern.compile("\\p{L}[\\w.-]{0,30}(?: [\\w-]{1,20}){0,2}: ");
  private static final Pattern FEW_WORDS =
      Pattern.compile("(?:[\\p{L}\\d-]++ ){0,2}[\\p{L}\\d-]++");
  private static final Set<String> LINKING_WORDS =
      Set.of("a an the of to in on at by for from with and or as is are was were that".split(" "));
  // Title case leaves shorter words in lower case.
  private static final int MAJOR_WORD = 5;

  int length() {
    return text.length();
  }

  /** Whether it opens with a bullet, an item's number or a heading's mark. */
  boolean isMarked() {
    return MARKER.matcher(text).lookingAt();
  }

  boolean isMarkedHeading() {
    return text.startsWith("#") && isMarked();
  }

  boolean isRule() {
    return RULE.matcher(text).matches();
  }

  boolean isKeyAndValue() {
    return KEY.matcher(text).lookingAt();
  }

  /** A few words that are no part of a sentence, to judge by themselves. */
  boolean isLabel() {
    return FEW_WORDS.matcher(text).matches() && words().stream().noneMatch(LINKING_WORDS::contains);
  }

  boolean isTitleCase() {
    List<String> major = words().stream().filter(word -> word.length() >= MAJOR_WORD).toList();
    return !major.isEmpty() && major.stream().noneMatch(Line::isLowerCase);
  }

  boolean opensInLowerCase() {
    return isLowerCase(text);
  }

  boolean opensWithCapital() {
    return !text.isEmpty() && Character.isUpperCase(text.codePointAt(0));
  }

  boolean endsInCapitalisedWord() {
    return Character.isUpperCase(lastWord().codePointAt(0));
  }

  /** Whether its sentence plainly goes on, or else ends by itself. */
  boolean endsInLinkOrStop() {
    return ",;.".indexOf(text.charAt(length() - 1)) >= 0 || LINKING_WORDS.contains(lastWord());
  }

  String firstWord() {
    int space = text.indexOf(' ');
    return space < 0 ? text : text.substring(0, space);
  }

  String lastWord() {
    return text.substring(text.lastIndexOf(' ') + 1);
  }

  private List<String> words() {
    return Arrays.asList(text.split(" ", -1));
  }

  private static boolean isLowerCase(String word) {
    return !word.isEmpty() && Character.isLowerCase(word.codePointAt(0));
  }
}
