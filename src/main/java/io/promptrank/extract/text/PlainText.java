package io.promptrank.extract.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads text without markup, in which white space alone marks lines, paragraphs and cells. */
final class PlainText {
  // Justified text has up to three spaces between words; more of them part columns.
  private static final Pattern LAYOUT =
      Pattern.compile("\\h*+(?<line>\\R)\\h*+|(?<cell>\\h{4,}+|\\h{0,2}\\t\\h*+)");

  private PlainText() {}

  static void read(String source, ProseBuilder prose) {
    Matcher layout = LAYOUT.matcher(source);
    int at = 0;
    while (!prose.isFull() && layout.find()) {
      prose.copy(source, at, layout.start());
      if (layout.start("line") >= 0) {
        prose.endLine();
      } else {
        prose.endBlock();
      }
      at = layout.end();
    }
    prose.copy(source, at, source.length());
  }
}
