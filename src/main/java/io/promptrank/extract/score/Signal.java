package io.promptrank.extract.score;

import java.util.List;
import java.util.Locale;

/**
 * What a fitted ranking weighs. Files of weights hold these names, so a signal keeps its name and
 * meaning for good; one that a file lacks weighs nothing. A share is of the phrase's occurrences.
 */
public enum Signal {
  BIAS(Factor.BASELINE),

  LOG_COUNT(Factor.FREQUENCY),
  REPEATED(Factor.FREQUENCY),
  /** The log of a count in which late occurrences count for little. */
  LOG_EARLY_COUNT(Factor.FREQUENCY),
  LOG_FIRST_POSITION(Factor.POSITION),
  RELATIVE_FIRST_POSITION(Factor.POSITION),
  /** The part of the document between the first occurrence and the last. */
  SPREAD(Factor.FREQUENCY),
  /** Without a title, the first twelve tokens stand for one. */
  IN_TITLE(Factor.POSITION),

  /** Of the occurrences that are a whole noun phrase. */
  LOG_WHOLE_COUNT(Factor.FREQUENCY),
  WHOLE_SHARE(Factor.CONTEXT),
  EVER_WHOLE(Factor.CONTEXT),
  STARTS_PHRASE_SHARE(Factor.CONTEXT),
  ENDS_PHRASE_SHARE(Factor.CONTEXT),
  /** The largest share that lies inside one repeated longer candidate. */
  NESTED_SHARE(Factor.CONTEXT),
  AFTER_THE_SHARE(Factor.CONTEXT),
  AFTER_A_SHARE(Factor.CONTEXT),
  AFTER_PREPOSITION_SHARE(Factor.CONTEXT),
  AFTER_NOUN_SHARE(Factor.CONTEXT),
  AFTER_NUMBER_SHARE(Factor.CONTEXT),
  BEFORE_OF_SHARE(Factor.CONTEXT),
  BEFORE_NOUN_SHARE(Factor.CONTEXT),
  BEFORE_POSSESSIVE_SHARE(Factor.CONTEXT),
  BEFORE_SIGN_SHARE(Factor.CONTEXT),
  /** Beside a comma or a conjunction. */
  LISTED_SHARE(Factor.CONTEXT),
  /** An acronym follows it in brackets. */
  ABBREVIATED(Factor.CONTEXT),
  BRACKETED(Factor.CONTEXT),
  PLURAL_SHARE(Factor.SHAPE),

  ONE_WORD(Factor.SHAPE),
  TWO_WORDS(Factor.SHAPE),
  OVER_THREE_WORDS(Factor.SHAPE),
  LOG_LETTERS(Factor.SHAPE),
  HAS_OF(Factor.SHAPE),
  HAS_POSSESSIVE(Factor.SHAPE),
  HAS_HYPHEN(Factor.SHAPE),
  HAS_DIGIT(Factor.SHAPE),
  HAS_ACRONYM(Factor.SHAPE),
  IS_ACRONYM(Factor.SHAPE),
  NAME_SHARE(Factor.SHAPE),
  LAST_IS_NOUN(Factor.SHAPE),
  LAST_IS_GERUND(Factor.SHAPE),
  LAST_IS_ADJECTIVE(Factor.SHAPE),
  FIRST_IS_ADJECTIVE(Factor.SHAPE),
  FIRST_IS_PARTICIPLE(Factor.SHAPE),
  FIRST_IS_GERUND(Factor.SHAPE),
  /** The least probability, among its words, of a noun or a modifier. */
  LEAST_NOMINAL(Factor.SHAPE),
  /** The highest probability, among its words, of a finite verb. */
  MOST_VERBAL(Factor.SHAPE),
  /** A word before the last is a plural, or a participle follows a noun: signs of a clause. */
  INNER_PLURAL(Factor.SHAPE),
  INNER_PARTICIPLE(Factor.SHAPE),

  /** Logs of its words' counts in the document. */
  MEAN_WORD_COUNT(Factor.FREQUENCY),
  LEAST_WORD_COUNT(Factor.FREQUENCY),
  FIRST_WORD_COUNT(Factor.FREQUENCY),
  /** The share of its words that are in the title. */
  TITLE_WORDS(Factor.POSITION),
  /** How common its words are in the language. */
  LEAST_COMMONNESS(Factor.SHAPE),
  FIRST_COMMONNESS(Factor.SHAPE),
  LAST_COMMONNESS(Factor.SHAPE),

  /** Log-probabilities from the model: of the first token, the others, and an end after them. */
  FIRST_TOKEN(Factor.LANGUAGE_MODEL),
  LATER_TOKENS(Factor.LANGUAGE_MODEL),
  ENDING(Factor.LANGUAGE_MODEL),
  /** The sum of those three, normalised for length. */
  LIKELIHOOD(Factor.LANGUAGE_MODEL),
  LIKELIHOOD_Z(Factor.LANGUAGE_MODEL),
  LIKELIHOOD_LOG_RANK(Factor.LANGUAGE_MODEL),
  LOG_TOKENS(Factor.LANGUAGE_MODEL),
  /** How unlikely its tokens are in any text. */
  LOG_RARITY(Factor.LANGUAGE_MODEL),
  /** The likelihood under further windows of a long document, as a z-score, and its best. */
  FURTHER_LIKELIHOOD_Z(Factor.LANGUAGE_MODEL),
  BEST_FURTHER_LIKELIHOOD_Z(Factor.LANGUAGE_MODEL),

  /** Cosines from the sentence model. */
  SIMILARITY(Factor.SIMILARITY),
  SIMILARITY_Z(Factor.SIMILARITY),
  SIMILARITY_LOG_RANK(Factor.SIMILARITY),
  OPENING_SIMILARITY(Factor.SIMILARITY),
  SIMILARITY_TO_CANDIDATES(Factor.SIMILARITY),

  /** The span model's logit for each kind of labeller that it has learned from. */
  STYLE_AUTHOR(Factor.SPAN_MODEL),
  STYLE_INDEXER(Factor.SPAN_MODEL),
  STYLE_EDITOR(Factor.SPAN_MODEL),
  STYLE_TAG(Factor.SPAN_MODEL),
  STYLE_ASPECT(Factor.SPAN_MODEL),
  STYLE_READER(Factor.SPAN_MODEL),
  STYLE_CENTRAL(Factor.SPAN_MODEL),
  STYLE_USEFUL(Factor.SPAN_MODEL),
  STYLE_NOUN_PHRASE(Factor.SPAN_MODEL),
  /** It starts or ends inside a subword, so the span model saw a little more than it. */
  CUTS_SUBWORD(Factor.SPAN_MODEL),
  LOG_WORDS(Factor.SHAPE),

  /** It occurs only in the English sentences of a text in another language. */
  ONLY_IN_ENGLISH(Factor.CONTEXT),

  /** By how much the span model prefers the phrases that overlap it, as a log. */
  RIVALS(Factor.SPAN_MODEL),
  /** The span model's probability of the phrases around it, and of those within it. */
  OUTER_PHRASES(Factor.SPAN_MODEL),
  INNER_PHRASES(Factor.SPAN_MODEL),

  /**
   * In English under {@code default-2}: its logit under {@code default-1}, with the models where it
   * has their signals, and whether it is a candidate there.
   */
  TAGGER_SCORE(Factor.BASELINE),
  TAGGER_CANDIDATE(Factor.SHAPE);

  public static final List<Signal> ALL = List.of(values());

  /** Those that the first format of weights has. */
  public static final List<Signal> OF_FORMAT_1 = ALL.subList(0, STYLE_AUTHOR.ordinal());

  private final Factor factor;

  Signal(Factor factor) {
    this.factor = factor;
  }

  /** The part of a score that it counts towards. */
  public Factor factor() {
    return factor;
  }

  public boolean needsModel() {
    return factor == Factor.LANGUAGE_MODEL || factor == Factor.SIMILARITY;
  }

  /** Its name in a file of weights. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
