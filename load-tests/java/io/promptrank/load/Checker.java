package io.promptrank.load;

import io.promptrank.document.Keyphrase;
import io.promptrank.stream.Guarantee;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds what came out against what went in. */
final class Checker {
  enum Kind {
    EVENT,
    TOMBSTONE,
    DEAD_LETTER
  }

  /**
   * An outcome: one that was written, or the one that an input should have.
   *
   * @param serial its input's number, from a header
   * @param keyphrases an event's
   */
  record Seen(long serial, String key, Kind kind, List<Keyphrase> keyphrases) {}

  /**
   * The faults that were found.
   *
   * @param wrong outcomes of the wrong kind or with other keyphrases, and those of aborted inputs
   */
  record Findings(
      long inputs, long lost, long repeated, long outOfOrder, long goodDeadLettered, long wrong) {
    boolean keeps(Guarantee guarantee) {
      return lost + goodDeadLettered + wrong == 0
          && (guarantee == Guarantee.AT_LEAST_ONCE || repeated + outOfOrder == 0);
    }

    @Override
    public String toString() {
      return "%d inputs: %d lost, %d repeated, %d out of order, %d good records dead-lettered, %d wrong"
          .formatted(inputs, lost, repeated, outOfOrder, goodDeadLettered, wrong);
    }
  }

  private Checker() {}

  /** Both lists are in the order of their partitions. */
  static Findings check(List<Seen> expected, List<Seen> written) {
    Map<Long, Integer> places = new HashMap<>();
    expected.forEach(input -> places.put(input.serial(), places.size()));
    Set<Long> done = new HashSet<>();
    Map<String, Integer> latest = new HashMap<>();
    long repeated = 0;
    long outOfOrder = 0;
    long goodDeadLettered = 0;
    long wrong = 0;
    for (Seen outcome : written) {
      Integer place = places.get(outcome.serial());
      if (place == null) {
        wrong++;
        continue;
      }
      boolean letter = outcome.kind() == Kind.DEAD_LETTER;
      if (!done.add(outcome.serial())) {
        repeated++;
      } else if (latest.merge(letter + outcome.key(), place, Math::max) > place) {
        outOfOrder++;
      }
      if (letter && expected.get(place).kind() != Kind.DEAD_LETTER) {
        goodDeadLettered++;
      } else if (!outcome.equals(expected.get(place))) {
        wrong++;
      }
    }
    return new Findings(
        expected.size(),
        expected.size() - done.size(),
        repeated,
        outOfOrder,
        goodDeadLettered,
        wrong);
  }
}
