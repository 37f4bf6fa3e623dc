package io.promptrank.document;

import java.util.Locale;

/** Why a result may be less than the document deserves. Later releases may add to these. */
public enum Warning {
  /**
   * The document, or a part of it, is in a script that the span model has never seen. Under a
   * ranking for English and French alone, it is in another or a second language, and was passed
   * over.
   */
  UNSUPPORTED_LANGUAGE,
  /** The document is past a budget, so some of its words or candidates were passed over. */
  TRUNCATED,
  /** A record's {@code options} has a key that is no option. */
  UNKNOWN_OPTION,
  /** A record has a title and no text field, and another of its fields looks like prose. */
  TITLE_ONLY;

  /** The name in an event, such as {@code unsupported_language}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
