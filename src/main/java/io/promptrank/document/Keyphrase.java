package io.promptrank.document;

import java.util.List;

/**
 * A ranked phrase.
 *
 * @param text the document's most frequent spelling, without markup or line breaks
 * @param key a readable form: lower case and, in English and French, singular, except that names
 *     and acronyms keep their form. With a vocabulary, it is the user's own entry.
 * @param group equal for the spellings of one phrase, in every document of its language: count and
 *     join on it, and show {@code text}. It is opaque, and empty in an event from before there were
 *     groups.
 * @param aliases other forms that the document itself defines, such as an acronym
 * @param score higher is better; the range depends on the ranking
 * @param count how often the phrase occurs
 * @param occurrences the first {@value #MAX_OCCURRENCES} of those, in reading order
 */
public record Keyphrase(
    String text,
    String key,
    String group,
    Kind kind,
    List<String> aliases,
    double score,
    int count,
    List<Occurrence> occurrences) {

  /** The most occurrences that are listed. {@link #count()} has them all. */
  public static final int MAX_OCCURRENCES = 50;

  /** A term with no group and no aliases. */
  public Keyphrase(String text, String key, double score, int count, List<Occurrence> occurrences) {
    this(text, key, "", Kind.TERM, List.of(), score, count, occurrences);
  }

  /** Copies the lists. */
  public Keyphrase {
    aliases = List.copyOf(aliases);
    occurrences = List.copyOf(occurrences);
  }
}
