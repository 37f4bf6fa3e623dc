package io.promptrank.record.event;

import io.promptrank.document.Concept;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Occurrence;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Turns a document's UTF-16 offsets into code points, after one pass over its text. */
final class CodePointOffsets {
  /** For each field, the places of the units that are not code points: a pair's second halves. */
  private final Map<String, int[]> secondHalves = new HashMap<>();

  CodePointOffsets(Document document) {
    for (Document.Field field : document.fields()) {
      String text = field.text();
      secondHalves.put(
          field.path(),
          IntStream.range(1, text.length())
              .filter(i -> Character.isSurrogatePair(text.charAt(i - 1), text.charAt(i)))
              .toArray());
    }
  }

  Extraction convert(Extraction found) {
    return new Extraction(
        found.keyphrases().stream().map(this::convert).toList(),
        found.concepts().stream().map(this::convert).toList(),
        found.language(),
        found.warnings(),
        found.extractor());
  }

  private Concept convert(Concept concept) {
    return new Concept(
        concept.id(),
        concept.label(),
        concept.score(),
        concept.broader(),
        concept.occurrences().stream().map(this::convert).toList());
  }

  private Keyphrase convert(Keyphrase phrase) {
    List<Occurrence> occurrences = phrase.occurrences().stream().map(this::convert).toList();
    return new Keyphrase(
        phrase.text(),
        phrase.key(),
        phrase.group(),
        phrase.kind(),
        phrase.aliases(),
        phrase.score(),
        phrase.count(),
        occurrences);
  }

  private Occurrence convert(Occurrence at) {
    int[] halves = Objects.requireNonNull(secondHalves.get(at.field()), at.field());
    return new Occurrence(at.field(), convert(at.start(), halves), convert(at.end(), halves));
  }

  private static int convert(int offset, int[] halves) {
    int found = Arrays.binarySearch(halves, offset);
    return offset - (found >= 0 ? found : -found - 1);
  }
}
