package io.promptrank.extract.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Mends the words that a PDF's text has cut, and parts those that a typist has run together. */
final class BrokenWords {
  private static final int LONGEST_WORD = 40;

  /** What follows a hyphen in a word that goes on after a space or on the next line. */
  private static final Pattern TAIL =
      Pattern.compile("-(?<gap> |\\h{0,3}\\R\\h{0,3})(?<tail>\\p{Ll}{2,40})");

  /** A hyphen on a line of its own, from the line end before it. */
  private static final Pattern LONE_HYPHEN =
      Pattern.compile("(?<=\\p{L})\\h{0,3}\\R(-)\\h{0,3}\\R(?=\\p{Ll})");

  /** As in "short- and long-term". */
  private static final Set<String> AFTER_SUSPENDED =
      Set.of(
          "and or to nor but vs versus rather than als wie und oder bis sowie bzw en of och eller og ja et ou"
              .split(" "));

  private static final Pattern SUFFIX =
      Pattern.compile(
          "(?:ments?|ness|less|ings?|able|ably|ability|ships?|fully|ally|a?tions?|ances?|ences?|ward|hood|i[sz](?:ed|es|ing|ation))");
  private static final int SHORTEST_HALF = 4;

  private static final Pattern RUN_TOGETHER =
      Pattern.compile(
          "(?<![^\\s(\"])(?<head>\\p{Ll}{2,40})\\.(?<tail>\\p{Ll}{1,40})(?=[\\s,!?']|$)");
  private static final Set<String> EXTENSIONS =
      Set.of(
          "com org net edu gov io co de fr uk js ts py go sh md txt log csv json xml html pdf doc docx xls xlsx png jpg zip exe yml yaml conf java"
              .split(" "));

  private static final Pattern SETTINGS =
      Pattern.compile("\\b(?:config|setting|propert|set \\w+\\.)|=");
  private static final Set<String> OPENERS =
      Set.of("i we you they he she it the this my but and so please".split(" "));

  private final String source;
  private final Predicate<String> isWord;
  private final Draft draft;

  BrokenWords(String source, Predicate<String> isWord, Draft draft) {
    this.source = source;
    this.isWord = isWord;
    this.draft = draft;
  }

  void mend() {
    hyphens();
    if (source.contains("\n-")) {
      LONE_HYPHEN
          .matcher(source)
          .results()
          .forEach(
              lone -> {
                draft.hide(lone.start(), lone.start(1));
                draft.hide(lone.end(1), lone.end());
              });
    }
    fullStops();
  }

  private void hyphens() {
    List<Stretch> doubtful = new ArrayList<>();
    boolean sure = false;
    Matcher rest = TAIL.matcher(source);
    for (int at = source.indexOf('-'); at >= 0; at = source.indexOf('-', at + 1)) {
      String head = rest.region(at, source.length()).lookingAt() ? wordBefore(at) : "";
      if (head.length() < 2 || AFTER_SUSPENDED.contains(rest.group("tail"))) {
        continue;
      }
      String tail = rest.group("tail");
      boolean whole = isWord.test(head + tail);
      boolean twoWords =
          !whole
              && isWord.test(head)
              && (isWord.test(tail) || head.length() >= SHORTEST_HALF)
              && !SUFFIX.matcher(tail).matches();
      if (!rest.group("gap").equals(" ")) {
        // The other hyphens at a line's end are left to Hyphenation.
        if (twoWords && head.length() >= SHORTEST_HALF && tail.length() >= SHORTEST_HALF) {
          draft.hide(rest.start("gap"), rest.end("gap"));
        }
      } else if (!twoWords) {
        sure |= whole;
        doubtful.add(new Stretch(at, rest.end("gap")));
      }
    }
    // One or two may be a typist's dashes.
    if (sure || doubtful.size() > 2) {
      doubtful.forEach(gap -> draft.hide(gap.start(), gap.end()));
    }
  }

  private String wordBefore(int end) {
    int start = end;
    while (start > 0
        && end - start < LONGEST_WORD
        && Character.isLetter(source.charAt(start - 1))) {
      start--;
    }
    return source.substring(start, end).toLowerCase(Locale.ROOT);
  }

  /**
   * Where a sentence plainly starts, or the text has no space after any stop: "server.port" is one
   * word.
   */
  private void fullStops() {
    List<MatchResult> joins = new ArrayList<>();
    Matcher run = RUN_TOGETHER.matcher(source).useTransparentBounds(true).useAnchoringBounds(false);
    for (int at = source.indexOf('.');
        at >= 0 && at + 1 < source.length();
        at = source.indexOf('.', at + 1)) {
      if (Character.isLowerCase(source.charAt(at + 1))
          && run.region(Math.max(0, at - wordBefore(at).length()), source.length()).lookingAt()
          && !EXTENSIONS.contains(run.group("tail"))) {
        joins.add(run.toMatchResult());
      }
    }
    boolean spaced = source.contains(". ");
    boolean habit = !spaced && joins.size() > 1 && !SETTINGS.matcher(source).find();
    boolean opens = joins.stream().anyMatch(join -> OPENERS.contains(join.group(2)));
    joins.stream()
        .filter(join -> habit || OPENERS.contains(join.group(2)) || (opens && !spaced))
        .forEach(join -> draft.cut(join.end(1), join.start(2)));
  }
}
