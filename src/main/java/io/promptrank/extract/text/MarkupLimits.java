package io.promptrank.extract.text;

import io.promptrank.document.InvalidDocumentException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bounds the tree that a parser builds, which takes far more memory than its source does. */
final class MarkupLimits {
  static final int MAX_DEPTH = 200;

  /** For a parser, which flattens what lies deeper: enough to see that the limit is passed. */
  static final int PARSER_DEPTH = MAX_DEPTH + 10;

  private static final int SIGNS_A_WORD = 2;
  private static final int MIN_SIGNS = 100_000;
  private static final int MAX_CELLS = 200_000;
  private static final int MAX_INDENTATION = 2_000_000;
  private static final Pattern LINE = Pattern.compile("([^\\r\\n]*+)(?:\\r\\n?|\\n|\\z)");

  private MarkupLimits() {}

  static long maxSigns(int maxWords) {
    return Math.max(MIN_SIGNS, (long) SIGNS_A_WORD * maxWords);
  }

  /** How much of {@code source} to parse, where each of {@code signs} may make a node. */
  static int parsedLength(String source, String signs, int maxWords) {
    long left = maxSigns(maxWords);
    for (int at = 0; at < source.length(); at++) {
      if (signs.indexOf(source.charAt(at)) >= 0 && left-- == 0) {
        return at;
      }
    }
    return source.length();
  }

  /**
   * How much of the first {@code length} characters of Markdown to parse. The parser fills up each
   * row of a table to the width of its head, so a few signs can make very many cells. And it notes
   * a line's position once for each list that the line is indented in.
   */
  static int withinLayout(String source, int length) {
    Matcher line = LINE.matcher(source).region(0, length);
    long cells = 0;
    long width = 0;
    long indentation = 0;
    while (line.find()) {
      String row = line.group(1);
      boolean blank = row.chars().allMatch(c -> c == ' ' || c == '\t');
      width = blank ? 0 : Math.max(width, row.chars().filter(c -> c == '|').count());
      cells += width;
      indentation +=
          row.chars().takeWhile(c -> " \t>".indexOf(c) >= 0).map(c -> c == '\t' ? 4 : 1).sum();
      if (cells > MAX_CELLS || indentation > MAX_INDENTATION) {
        return line.start();
      }
    }
    return length;
  }

  static void checkDepth(int depth, String markup) {
    if (depth > MAX_DEPTH) {
      throw new InvalidDocumentException(
          "too_large",
          "%s nested deeper than the limit of %s levels. To read it as it is, use --markup plain."
              .formatted(markup, MAX_DEPTH));
    }
  }
}
