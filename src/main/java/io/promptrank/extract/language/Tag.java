package io.promptrank.extract.language;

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

  /** The class of a word with these tags in Universal Dependencies and the Penn Treebank. */
  static Tag of(String universal, String penn) {
    return switch (universal) {
      case "NOUN" -> NOUN;
      case "PROPN" -> PROPER_NOUN;
      case "ADJ" -> ADJECTIVE;
      case "VERB" -> penn.equals("VBN") ? PARTICIPLE : penn.equals("VBG") ? GERUND : VERB;
      case "AUX" -> AUXILIARY;
      case "DET" -> DETERMINER;
      case "ADP", "SCONJ" -> PREPOSITION;
      case "PRON" -> penn.equals("PRP$") ? DETERMINER : PRONOUN;
      case "ADV" -> ADVERB;
      case "NUM" -> NUMBER;
      case "CCONJ" -> CONJUNCTION;
      case "PART" -> penn.equals("POS") ? POSSESSIVE : PARTICLE;
      default -> OTHER;
    };
  }
}
