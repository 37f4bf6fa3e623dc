package io.promptrank.document;

import java.util.List;

/**
 * A ranked phrase.
 *
 * @param text the document's most frequent spelling, without markup or line breaks
 * @param key for facets and counts across documents: lower case and, in English and French, singular, except that names and
 *     acronyms keep their form
 * @param score higher is better; the range depends on the ranking
 * @param count how often the phrase occurs
 * @param occurrences the first {@value #MAX_OCCURRENCES} of those, in reading order
 */
public record Keyphrase(
    String text, String key, double score, int count, List<Occurrence> occurrences) {

  /** The most occurrences that are listed. {@link #count()} has them all. */
  public static final int MAX_OCCURRENCES = 50;

  /** Copies the list. */
  public Keyphrase {
    occurrences = List.copyOf(occurrences);
  }
}
