package io.promptrank.extract.score;

/** A part of a score, of a size that a person can take in. */
public enum Factor {
  /** The mean logit of the document's most promising candidates, from which the next six count. */
  BASELINE,
  FREQUENCY,
  POSITION,
  SHAPE,
  CONTEXT,
  SPAN_MODEL,
  LANGUAGE_MODEL,
  SIMILARITY,
  CLAUSE,
  SECOND_LANGUAGE,
  OVERLAP,

  LOG_PROBABILITY,
  LENGTH,
  POSITION_PENALTY,

  BOOST
}
