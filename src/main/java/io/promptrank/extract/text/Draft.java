package io.promptrank.extract.text;

import java.util.BitSet;

/**
 * A field's plain text under repair. Every character keeps its offset, so what goes is made
 * invisible.
 */
final class Draft {
  private static final char INVISIBLE = '\u2060';

  private final StringBuilder text;
  private final BitSet asides = new BitSet();

  Draft(String source) {
    this.text = new StringBuilder(source);
  }

  String text() {
    return text.toString();
  }

  /** Prose that is not the document's own: a signature, a header, a phone number. */
  BitSet asides() {
    return asides;
  }

  void setAside(int from, int to) {
    asides.set(from, to);
  }

  void hide(int from, int to) {
    for (int at = from; at < to; at++) {
      text.setCharAt(at, INVISIBLE);
    }
  }

  /** One character in place of one or more. */
  void replace(int from, int to, char with) {
    hide(from, to);
    text.setCharAt(from, with);
  }

  /** No phrase goes on past these characters, which are hidden. */
  void cut(int from, int to) {
    replace(from, to, '\t');
  }
}
