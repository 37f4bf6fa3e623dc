package io.promptrank.concept;

/** The signals by which a concept is scored. A file of weights names them. */
public enum Clue {
  /** Its label is in the text, word for word by stem. */
  FOUND,
  /** How often. */
  COUNT,
  /** With the label's own letters, which tells it from another word of its stem. */
  VERBATIM,
  /** In the title. */
  TITLE,
  /** Near the start. */
  EARLY,
  /** From its first place to its last, as a share of the text. */
  SPREAD,
  /** The share of its places that are within a longer label's. */
  NESTED,
  /** It ends in a noun. */
  NOUN,
  /** Its words are in one sentence, though not in a row. */
  SCATTERED,
  /** It is a part of a longer word. */
  COMPOUND,
  /** The share of its words that are anywhere in the text, by their weight. */
  COVERED,
  /** The same, for the title. */
  COVERED_IN_TITLE,
  /** How often its rarest word occurs. */
  FREQUENCY,
  /** The score of a keyphrase that it is. */
  KEYPHRASE,
  /** The score of a keyphrase that it overlaps, times the overlap. */
  IN_KEYPHRASE,
  /** The mean score of its words, each by its best keyphrase. */
  KEY_WORDS,
  /** The least of those. */
  KEY_WORDS_LEAST,
  /** The label is not a preferred one, or only a piece of one. */
  ALTERNATIVE,
  /** The label names its sense in brackets. */
  QUALIFIED,
  /** How many other concepts were found in the same place. */
  RIVALS,
  /** How many words the label has. */
  WORDS,
  /** It has one. */
  ONE_WORD,
  /** How long it is. */
  LETTERS,
  /** How many labels have its rarest word. */
  GENERAL,
  /** How common its rarest word is in English. */
  COMMON,
  /** How many of its broader, narrower and related concepts were found. */
  RELATED,
  /** The document's. */
  TEXT_LENGTH,
  /** How many concepts were found in it. */
  ALL_FOUND,

  // These need the sentence model.

  /** The cosine with the document's opening. */
  NEAR_TEXT,
  /** That, less the nearest concept's. */
  NEAR_TEXT_GAP,
  /** How many concepts are nearer. */
  NEAR_TEXT_RANK,
  /** The cosine with the keyphrases' weighted mean. */
  NEAR_PHRASES,
  /** That, less the nearest concept's. */
  NEAR_PHRASES_GAP,
  /** How many concepts are nearer. */
  NEAR_PHRASES_RANK,
  /** The cosine with the nearest keyphrase. */
  NEAR_PHRASE,
  /** That keyphrase's score. */
  NEAR_PHRASE_SCORE,
  /** Each keyphrase's score, shared out among the concepts near it. */
  PHRASE_VOTES,
  /**
   * The mean cosine of its parents and their other children, less the nearest concept's. It tells
   * which sense a label has.
   */
  BRANCH,
  /** It has no parent, and so no branch. */
  ROOT,
  /** The cosine with the taxonomy's mean. */
  CENTRAL,
  /** The cosine with small talk. */
  VAGUE,

  // These need training documents.

  /** How many training documents have it. */
  PRIOR,
  /** None has. */
  UNSEEN,
  /** How often it was right when it was found in them, if it is found now. */
  RELIABILITY,
  /** The votes of the training documents with the most words in common. */
  WORD_VOTES,
  /** The likeness of the nearest that has it. */
  WORD_NEAREST,
  /** The likeness of all that have it, as one text. */
  WORD_MEAN,
  /** The votes of the training documents that are nearest in meaning. */
  MEANING_VOTES,
  /** The cosine with the nearest that has it, less the nearest of all. */
  MEANING_NEAREST,
  /** The mean cosine with those that have it, less that with all. */
  MEANING_MEAN,
  /** How often it went with the concepts that are found now. */
  COMPANY;

  public static final int COUNT_OF_ALL = values().length;
}
