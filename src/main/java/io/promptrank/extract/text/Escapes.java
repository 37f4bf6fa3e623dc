package io.promptrank.extract.text;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;

/**
 * Copies a run of text out of markup. A parser says where a run stands, but not where each of its
 * decoded characters does, so the run is read from the source, one escape at a time.
 */
final class Escapes {
  private static final Pattern HTML = Pattern.compile("&#?[a-zA-Z0-9]{1,32};?");
  private static final Pattern MARKDOWN = Pattern.compile("&#?[a-zA-Z0-9]{1,32};|\\\\\\p{Punct}");

  private final String source;
  private final Matcher escape;
  private final ProseBuilder prose;
  // The parser sets up a buffer of some kilobytes for each call.
  private final Map<String, String> entities = new HashMap<>();

  private Escapes(String source, Pattern escape, ProseBuilder prose) {
    this.source = source;
    this.escape = escape.matcher(source);
    this.prose = prose;
  }

  static Escapes ofHtml(String source, ProseBuilder prose) {
    return new Escapes(source, HTML, prose);
  }

  static Escapes ofMarkdown(String source, ProseBuilder prose) {
    return new Escapes(source, MARKDOWN, prose);
  }

  void copy(int from, int to) {
    int at = from;
    escape.region(from, to);
    while (!prose.isFull() && escape.find()) {
      prose.copy(source, at, escape.start());
      at = decode(escape.group(), escape.start());
    }
    prose.copy(source, at, to);
  }

  private String entity(String written) {
    return entities.computeIfAbsent(written, name -> Parser.unescapeEntities(name, false));
  }

  /** Gives the offset at which plain text goes on. */
  private int decode(String written, int start) {
    String meant = written.startsWith("&") ? entity(written) : written.substring(1);
    if (meant.equals(written)) {
      return start;
    }
    // An entity needs no semicolon: the end of "&copy2026" stands for itself.
    int same = 0;
    while (same < meant.length() - 1
        && meant.charAt(meant.length() - 1 - same) == written.charAt(written.length() - 1 - same)) {
      same++;
    }
    int end = start + written.length() - same;
    prose.substitute(meant.substring(0, meant.length() - same), start, end);
    return end;
  }
}
