package io.promptrank.document;

/** What a keyphrase stands for. */
public enum Kind {
  /** A person, a firm, a place or a product. */
  NAME,

  /** Anything else. */
  TERM
}
