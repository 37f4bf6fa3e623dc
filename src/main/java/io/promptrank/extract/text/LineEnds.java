package io.promptrank.extract.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Tells a line that was wrapped from one that its writer ended: a heading, an item, a field. */
final class LineEnds {
  // Text is seldom wrapped outside these widths.
  private static final int NARROWEST = 45;
  private static final int WIDEST = 140;
  // Lines in a proportional font differ in their count of characters.
  private static final double FILLED = 0.75;

  private LineEnds() {}

  /** Makes each carriage return a space or a line feed, or joins the word that it divides. */
  static Prose settle(Prose draft) {
    String text = draft.text();
    if (text.indexOf('\r') < 0) {
      return draft;
    }
    char[] settled = text.toCharArray();
    BitSet kept = new BitSet();
    kept.set(0, settled.length);
    Hyphenation hyphenation = new Hyphenation(text);
    int end = -1;
    for (String block : text.split("\n", -1)) {
      List<Line> lines = Arrays.stream(block.split("\r", -1)).map(Line::new).toList();
      for (int i = 0; i + 1 < lines.size(); i++) {
        Line line = lines.get(i);
        Line next = lines.get(i + 1);
        end += line.length() + 1;
        switch (hyphenation.between(line.lastWord(), next.firstWord())) {
          case DIVIDES_A_WORD -> kept.clear(end - 1, end + 1);
          case JOINS_A_COMPOUND -> kept.clear(end);
          case NONE ->
              settled[end] = isWrapped(at(lines, i - 1), line, next, at(lines, i + 2)) ? ' ' : '\n';
        }
      }
      end += lines.get(lines.size() - 1).length() + 1;
    }
    return draft.edited(settled, kept);
  }

  private static boolean isWrapped(Line before, Line line, Line next, Line after) {
    if (line.isRule() || next.isRule() || line.isMarkedHeading() || next.isMarked()) {
      return false;
    }
    if (next.isKeyAndValue()
        && (line.isKeyAndValue() || (after.isKeyAndValue() && !line.endsInLinkOrStop()))) {
      return false;
    }
    if (line.isLabel() && next.isLabel() && (before.isLabel() || after.isLabel())) {
      return false;
    }
    if (next.opensInLowerCase() || line.endsInLinkOrStop()) {
      return true;
    }
    int needed = line.length() + 1 + next.firstWord().length();
    boolean filled = needed > FILLED * Math.max(before.length(), next.length());
    boolean beforeHeading = next.isLabel() && next.opensWithCapital() && after.opensWithCapital();
    return filled && !beforeHeading && !standsAlone(line, next);
  }

  /** Whether a line that is as long as its neighbours is a heading or an item all the same. */
  private static boolean standsAlone(Line line, Line next) {
    if (line.length() > WIDEST || (line.isTitleCase() && !next.isTitleCase())) {
      return true;
    }
    boolean inName = line.endsInCapitalisedWord() && !line.isTitleCase();
    return line.length() < NARROWEST
        && !line.opensInLowerCase()
        && (line.isKeyAndValue() || line.isMarked() || !inName);
  }

  private static Line at(List<Line> lines, int index) {
    return index >= 0 && index < lines.size() ? lines.get(index) : Line.NONE;
  }
}
