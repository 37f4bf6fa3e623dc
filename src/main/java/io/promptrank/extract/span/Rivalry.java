package io.promptrank.extract.span;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Signal;
import java.util.List;
import java.util.stream.IntStream;

/** The signals of how a phrase stands against the span model's best ones that overlap it. */
final class Rivalry {
  /** A greater lead, in logits, says no more. */
  private static final double MAX_LEAD = 8;

  private record Place(Span span, SpanScores.Phrase phrase) {}

  /** The places of the best phrases, under each of their tokens. */
  private final ListMultimap<Integer, Place> places = ArrayListMultimap.create();

  Rivalry(List<SpanScores.Phrase> best) {
    for (SpanScores.Phrase phrase : best) {
      for (Span span : phrase.spans()) {
        IntStream.range(span.from(), span.to())
            .forEach(at -> places.put(at, new Place(span, phrase)));
      }
    }
  }

  void describe(Evidence evidence, SpanScores.Phrase own) {
    double rivals = 0;
    for (Span span : own.spans()) {
      for (int at = span.from(); at < span.to(); at++) {
        for (Place place : places.get(at)) {
          Span other = place.span();
          // Each counts once, at the first token that the two share.
          if (at == Math.max(span.from(), other.from()) && !other.equals(span)) {
            double probability = 1 / (1 + Math.exp(-place.phrase().mix()));
            rivals += Math.exp(Math.min(MAX_LEAD, place.phrase().mix() - own.mix()));
            evidence.add(
                Signal.OUTER_PHRASES, other.contains(span) ? probability / own.spans().size() : 0);
            evidence.add(
                Signal.INNER_PHRASES,
                span.contains(other) ? probability / place.phrase().spans().size() : 0);
          }
        }
      }
    }
    evidence.set(Signal.RIVALS, Math.log1p(rivals / own.spans().size()));
  }
}
