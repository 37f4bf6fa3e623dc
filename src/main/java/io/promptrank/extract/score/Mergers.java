package io.promptrank.extract.score;

import io.promptrank.extract.candidate.Acronyms;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.LinkedNames;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * After the scores: makes one contender of a linked name and its pieces, and one of a long form and
 * its acronym.
 */
public final class Mergers {
  public static final Scorer SCORER =
      table -> {
        TaggedText text = table.text();
        LinkedNames.in(text, Mergers.MOST).forEach(name -> merge(table, name, Span::contains));
        Acronyms.in(text, Mergers.MOST).forEach(longForm -> merge(table, longForm, Span::equals));
      };

  /** Each takes a pass over the text, so their number bounds the time. */
  private static final int MOST = 50;

  private Mergers() {}

  /** A contender that the user named stays as it is. */
  private static void merge(CandidateTable table, Candidate whole, BiPredicate<Span, Span> takes) {
    NavigableMap<Integer, Span> places = new TreeMap<>();
    whole.spans().forEach(span -> places.put(span.from(), span));
    Predicate<Span> taken =
        span ->
            Optional.ofNullable(places.floorEntry(span.from()))
                .filter(place -> takes.test(place.getValue(), span))
                .isPresent();
    List<Evidence> parts =
        table.contenders().stream()
            .filter(evidence -> evidence.candidate().spans().stream().allMatch(taken))
            .toList();
    if (!parts.isEmpty() && parts.stream().noneMatch(Evidence::isNamed)) {
      table.merge(parts, whole);
    }
  }
}
