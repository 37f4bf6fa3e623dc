package io.promptrank.document;

import java.util.List;

/**
 * A concept of the user's taxonomy that a document is about.
 *
 * @param id the taxonomy's own
 * @param label in the document's language, where the taxonomy has one there
 * @param score from 0 to 1
 * @param broader the ids above it, nearest first
 * @param occurrences the first {@value Keyphrase#MAX_OCCURRENCES} places that name it, in reading
 *     order; empty if it was inferred from the document's meaning
 */
public record Concept(
    String id, String label, double score, List<String> broader, List<Occurrence> occurrences) {
  /** Copies the lists. */
  public Concept {
    broader = List.copyOf(broader);
    occurrences = List.copyOf(occurrences);
  }
}
