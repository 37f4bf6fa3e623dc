package io.promptrank.document;

/** How a document's text is written. */
public enum Markup {
  /** HTML for a field that has block-level tags, and otherwise plain text. */
  AUTO,
  PLAIN,
  HTML,
  MARKDOWN
}
