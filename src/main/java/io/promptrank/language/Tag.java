package io.promptrank.language;

/** The classes of word that noun phrases are made of. */
public enum Tag {
  NOUN,
  PROPER_NOUN,
  ADJECTIVE,
  OTHER;

  public boolean isNoun() {
    return this == NOUN || this == PROPER_NOUN;
  }
}
