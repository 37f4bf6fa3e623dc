package io.promptrank.extract.text;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;

/** What is read of a text, in a form that a test can state. */
final class Readings {
  private Readings() {}

  static Prose prose(String source, Markup markup) {
    return Prose.read(Document.of(source), markup, 50_000);
  }

  /** The prose, with a pilcrow between its blocks. */
  static String blocks(String source, Markup markup) {
    return prose(source, markup).text().replace('\n', '¶');
  }

  /** The part of the source that a phrase in the prose points to. */
  static String sourceOf(String phrase, String source, Markup markup) {
    Prose prose = prose(source, markup);
    int start = prose.text().indexOf(phrase);
    Occurrence at = prose.locate(start, start + phrase.length());
    return source.substring(at.start(), at.end());
  }
}
