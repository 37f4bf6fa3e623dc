package io.promptrank.extract.language;

/**
 * A tagger's view of one word.
 *
 * @param tag the class to take it for
 * @param probabilities that of each {@link Tag}, in their order
 */
public record Tagging(Tag tag, float[] probabilities) {
  /** From this probability, a word may be of a class. */
  static final float POSSIBLE = 0.1f;

  static Tagging certain(Tag tag) {
    float[] probabilities = new float[Tag.values().length];
    probabilities[tag.ordinal()] = 1;
    return new Tagging(tag, probabilities);
  }

  /** With one class taken for another. */
  Tagging moved(Tag from, Tag to) {
    float[] moved = probabilities.clone();
    moved[to.ordinal()] += moved[from.ordinal()];
    moved[from.ordinal()] = 0;
    return new Tagging(tag == from ? to : tag, moved);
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
