package io.promptrank.extract.text;

import static java.util.stream.Collectors.toSet;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells what a hyphen at the end of a line is for, by how the rest of the text spells the word. */
final class Hyphenation {
  enum Hyphen {
    NONE,
    DIVIDES_A_WORD,
    JOINS_A_COMPOUND
  }

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d][\\p{L}\\d-]*+");
  // Neither half of a divided word is evidence that it is a word by itself.
  private static final Pattern WORD_OR_DIVIDED =
      Pattern.compile("[\\p{L}\\d][\\p{L}\\d-]*+(?:(?<=-)\\r[\\p{L}\\d-]*+)?");
  // As in "pre- and post-war".
  private static final Set<String> AFTER_SUSPENDED = Set.of("and", "or", "to");
  private static final Set<String> COMPOUND_OPENINGS =
      Set.of(
          ("self non well ill half cross high low long short large small full real open one two three"
                  + " first second third")
              .split(" "));
  private static final Set<String> COMPOUND_ENDINGS =
      Set.of("based driven free friendly level like oriented related scale specific".split(" "));
  private static final int SHORTEST_PART = 3;

  private final String text;
  private @Nullable Set<String> spellings;

  Hyphenation(String text) {
    this.text = text;
  }

  /** For the last word of a line and the first of the next, each with its punctuation. */
  Hyphen between(String last, String first) {
    int hyphen = last.length() - 1;
    Matcher rest = WORD.matcher(first);
    if (hyphen < 1
        || "-‐".indexOf(last.charAt(hyphen)) < 0
        || !Character.isLetterOrDigit(last.charAt(hyphen - 1))
        || !rest.lookingAt()) {
      return Hyphen.NONE;
    }
    int start = hyphen - 1;
    while (start > 0
        && (Character.isLetterOrDigit(last.charAt(start - 1)) || last.charAt(start - 1) == '-')) {
      start--;
    }
    return betweenParts(last.substring(start, hyphen), rest.group());
  }

  private Hyphen betweenParts(String head, String tail) {
    if (isSpelt(head + "-" + tail)) {
      return Hyphen.JOINS_A_COMPOUND;
    } else if (isSpelt(head + tail)) {
      return Hyphen.DIVIDES_A_WORD;
    } else if (AFTER_SUSPENDED.contains(tail)) {
      return Hyphen.NONE;
    }
    boolean compound =
        !(head + tail).chars().allMatch(Character::isLetter)
            || head.length() == 1
            || Character.isUpperCase(head.charAt(head.length() - 1))
                != Character.isUpperCase(tail.charAt(0))
            || COMPOUND_OPENINGS.contains(lower(head))
            || COMPOUND_ENDINGS.contains(lower(tail))
            || (isWord(head) && isWord(tail));
    return compound ? Hyphen.JOINS_A_COMPOUND : Hyphen.DIVIDES_A_WORD;
  }

  private boolean isWord(String part) {
    return part.length() >= SHORTEST_PART && isSpelt(part);
  }

  private boolean isSpelt(String word) {
    if (spellings == null) {
      spellings =
          WORD_OR_DIVIDED.matcher(lower(text)).results().map(MatchResult::group).collect(toSet());
    }
    return spellings.contains(lower(word));
  }

  private static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }
}
