package io.promptrank.language;

/**
 * A tagger's view of one word.
 *
 * @param tag the class to take it for
 * @param probabilities that of each {@link Tag}, in their order
 */
public record Tagging(Tag tag, float[] probabilities) {
  static Tagging certain(Tag tag) {
    float[] probabilities = new float[Tag.values().length];
    probabilities[tag.ordinal()] = 1;
    return new Tagging(tag, probabilities);
  }

  public float probability(Tag of) {
    return probabilities[of.ordinal()];
  }

  /** The probability of a common or a proper noun. */
  public float noun() {
    return probability(Tag.NOUN) + probability(Tag.PROPER_NOUN);
  }

  /** The probability of a noun, or of a class that can modify one. */
  public float nominal() {
    return noun()
        + probability(Tag.ADJECTIVE)
        + probability(Tag.PARTICIPLE)
        + probability(Tag.GERUND);
  }
}
