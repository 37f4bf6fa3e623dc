package io.promptrank.rank;

import java.util.List;
import java.util.Locale;

/**
 * What a fitted ranking weighs. Files of weights hold these names, so a signal keeps its name and
 * meaning for good; one that a file lacks weighs nothing. A share is of the phrase's occurrences.
 */
public enum Signal {
  BIAS,

  LOG_COUNT,
  REPEATED,
  /** The log of a count in which late occurrences count for little. */
  LOG_EARLY_COUNT,
  LOG_FIRST_POSITION,
  RELATIVE_FIRST_POSITION,
  /** The part of the document between the first occurrence and the last. */
  SPREAD,
  /** Without a title, the first twelve tokens stand for one. */
  IN_TITLE,

  /** Of the occurrences that are a whole noun phrase. */
  LOG_WHOLE_COUNT,
  WHOLE_SHARE,
  EVER_WHOLE,
  STARTS_PHRASE_SHARE,
  ENDS_PHRASE_SHARE,
  /** The largest share that lies inside one repeated longer candidate. */
  NESTED_SHARE,
  AFTER_THE_SHARE,
  AFTER_A_SHARE,
  AFTER_PREPOSITION_SHARE,
  AFTER_NOUN_SHARE,
  AFTER_NUMBER_SHARE,
  BEFORE_OF_SHARE,
  BEFORE_NOUN_SHARE,
  BEFORE_POSSESSIVE_SHARE,
  BEFORE_SIGN_SHARE,
  /** Beside a comma or a conjunction. */
  LISTED_SHARE,
  /** An acronym follows it in brackets. */
  ABBREVIATED,
  BRACKETED,
  PLURAL_SHARE,

  ONE_WORD,
  TWO_WORDS,
  OVER_THREE_WORDS,
  LOG_LETTERS,
  HAS_OF,
  HAS_POSSESSIVE,
  HAS_HYPHEN,
  HAS_DIGIT,
  HAS_ACRONYM,
  IS_ACRONYM,
  NAME_SHARE,
  LAST_IS_NOUN,
  LAST_IS_GERUND,
  LAST_IS_ADJECTIVE,
  FIRST_IS_ADJECTIVE,
  FIRST_IS_PARTICIPLE,
  FIRST_IS_GERUND,
  /** The least probability, among its words, of a noun or a modifier. */
  LEAST_NOMINAL,
  /** The highest probability, among its words, of a finite verb. */
  MOST_VERBAL,
  /** A word before the last is a plural, or a participle follows a noun: signs of a clause. */
  INNER_PLURAL,
  INNER_PARTICIPLE,

  /** Logs of its words' counts in the document. */
  MEAN_WORD_COUNT,
  LEAST_WORD_COUNT,
  FIRST_WORD_COUNT,
  /** The share of its words that are in the title. */
  TITLE_WORDS,
  /** How common its words are in the language. */
  LEAST_COMMONNESS,
  FIRST_COMMONNESS,
  LAST_COMMONNESS,

  /** Log-probabilities from the model: of the first token, the others, and an end after them. */
  FIRST_TOKEN,
  LATER_TOKENS,
  ENDING,
  /** The sum of those three, normalised for length. */
  LIKELIHOOD,
  LIKELIHOOD_Z,
  LIKELIHOOD_LOG_RANK,
  LOG_TOKENS,
  /** How unlikely its tokens are in any text. */
  LOG_RARITY,
  /** The likelihood under further windows of a long document, as a z-score, and its best. */
  FURTHER_LIKELIHOOD_Z,
  BEST_FURTHER_LIKELIHOOD_Z,

  /** Cosines from the sentence model. */
  SIMILARITY,
  SIMILARITY_Z,
  SIMILARITY_LOG_RANK,
  OPENING_SIMILARITY,
  SIMILARITY_TO_CANDIDATES;

  public static final List<Signal> ALL = List.of(values());

  public boolean needsModel() {
    return compareTo(FIRST_TOKEN) >= 0;
  }

  /** Its name in a file of weights. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
