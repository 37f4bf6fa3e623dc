package io.promptrank.language;

/** The classes of word that noun phrases are made of, and those that tell where one ends. */
public enum Tag {
  NOUN,
  PROPER_NOUN,
  ADJECTIVE,
  /** A past participle. */
  PARTICIPLE,
  GERUND,
  /** Any other form of a full verb. */
  VERB,
  AUXILIARY,
  DETERMINER,
  PREPOSITION,
  PRONOUN,
  ADVERB,
  NUMBER,
  CONJUNCTION,
  /** The "to" of an infinitive, or "not". */
  PARTICLE,
  POSSESSIVE,
  OTHER;

  public boolean isNoun() {
    return this == NOUN || this == PROPER_NOUN;
  }
}
