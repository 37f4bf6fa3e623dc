package io.promptrank.extract.language;

import java.util.List;

/**
 * A tagger's view of one word.
 *
 * @param tag the class to take it for
 * @param probabilities that of each {@link Tag}, in their order
 */
public record Tagging(Tag tag, float[] probabilities) {
  /** From this probability, a word may be of a class. */
  static final float POSSIBLE = 0.1f;

  /** Of a word that only says when or how a text was written. */
  static final Tagging ASIDE = certain(Tag.ADVERB);

  public static final Tagging UNKNOWN = certain(Tag.OTHER);

  /** From the probability of each of some tags of Universal Dependencies. */
  public static Tagging ofUniversal(List<String> tags, float[] probabilities, int offset) {
    float[] own = new float[Tag.values().length];
    for (int i = 0; i < tags.size(); i++) {
      own[Tag.of(tags.get(i), "").ordinal()] += probabilities[offset + i];
    }
    return new Tagging(Tagger.choose(own), own);
  }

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

  /** The probability of a class that is there for the grammar alone. */
  public float function() {
    return probability(Tag.DETERMINER)
        + probability(Tag.PREPOSITION)
        + probability(Tag.PRONOUN)
        + probability(Tag.AUXILIARY)
        + probability(Tag.CONJUNCTION)
        + probability(Tag.PARTICLE);
  }

  /** The probability of a noun, or of a class that can modify one. */
  public float nominal() {
    return noun()
        + probability(Tag.ADJECTIVE)
        + probability(Tag.PARTICIPLE)
        + probability(Tag.GERUND);
  }
}
