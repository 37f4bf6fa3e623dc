package io.promptrank.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads text without markup. A blank line ends a block, and a wrapped line does not. */
final class PlainText {
  private static final Pattern BLANK_LINE = Pattern.compile("(?>\\R)\\h*+\\R");

  private PlainText() {}

  static void read(String source, ProseBuilder prose) {
    Matcher blank = BLANK_LINE.matcher(source);
    int at = 0;
    while (!prose.isFull() && blank.find()) {
      prose.copy(source, at, blank.start());
      prose.endBlock();
      at = blank.end();
    }
    prose.copy(source, at, source.length());
  }
}
