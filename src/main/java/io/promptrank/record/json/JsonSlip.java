package io.promptrank.record.json;

import com.fasterxml.jackson.core.JsonLocation;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The usual ways to get JSON wrong, each known by the last characters that the parser read. */
enum JsonSlip {
  TRAILING_COMMA(",\\s*+[}\\]]", "a comma before a closing bracket"),
  COMMENT("(?:^|[\\s,{\\[])[/#]", "a comment"),
  CODE_FENCE("^`", "a Markdown code fence"),
  SINGLE_QUOTES("[{,:\\[]\\s*+'", "single quotes");

  private static final int LOOK_BEHIND = 80;

  private final Pattern ending;
  private final String phrase;

  JsonSlip(String ending, String phrase) {
    this.ending = Pattern.compile("(?:" + ending + ")\\z");
    this.phrase = phrase;
  }

  /** Says where parsing stopped and, for a usual slip, why. It quotes none of the text. */
  static String describe(String text, JsonLocation stop) {
    int end = (int) Math.max(0, Math.min(stop.getCharOffset(), text.length()));
    String read = text.substring(Math.max(0, end - LOOK_BEHIND), end);
    String cause =
        Arrays.stream(values())
            .filter(slip -> slip.ending.matcher(read).find())
            .findFirst()
            .map(slip -> " JSON does not allow " + slip.phrase + ".")
            .orElse("");
    String line = stop.getLineNr() > 1 ? "line " + stop.getLineNr() + ", " : "";
    return "not valid JSON, near %scolumn %s of the record.%s"
        .formatted(line, stop.getColumnNr(), cause);
  }
}
