package io.promptrank.lab.heatmap;

import io.promptrank.extract.text.Stretch;
import io.promptrank.extract.text.Transcript;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a transcript wherever a phrase, a label or unread text starts or ends. These overlap freely,
 * which elements cannot.
 */
final class Segments {
  /**
   * Text that is the same throughout.
   *
   * @param within the phrases that it is a part of, best first
   * @param opening those of them that start with it
   */
  record Segment(
      int start,
      String text,
      List<Entry> within,
      List<Entry> opening,
      boolean label,
      boolean unread) {
    /** The best phrase that occurs for the first time here, if any does. */
    public @Nullable Entry debut() {
      return opening.stream().filter(entry -> entry.first() == start).findFirst().orElse(null);
    }
  }

  private record Occurrence(Entry entry, Stretch stretch) {}

  private final String text;
  private final BitSet cuts = new BitSet();
  private final BitSet labelled = new BitSet();
  private final BitSet unread = new BitSet();
  private final Map<Integer, List<Occurrence>> byStart = new HashMap<>();

  Segments(Transcript transcript, List<Entry> entries, Labels labels) {
    text = transcript.text();
    transcript.passedOver().forEach(stretch -> cover(unread, stretch));
    labels.all().forEach(label -> label.places().forEach(stretch -> cover(labelled, stretch)));
    for (Entry entry : entries) {
      for (Stretch place : entry.phrase().places()) {
        cutAround(place);
        byStart
            .computeIfAbsent(place.start(), start -> new ArrayList<>())
            .add(new Occurrence(entry, place));
      }
    }
    transcript.blocks().forEach(block -> cutAround(block.stretch()));
  }

  private void cover(BitSet layer, Stretch stretch) {
    layer.set(stretch.start(), stretch.end());
    cutAround(stretch);
  }

  private void cutAround(Stretch stretch) {
    cuts.set(stretch.start());
    cuts.set(stretch.end());
  }

  List<Segment> of(Transcript.Block block) {
    List<Segment> segments = new ArrayList<>();
    List<Occurrence> open = new ArrayList<>();
    int start = block.stretch().start();
    while (start < block.stretch().end()) {
      int end = cuts.nextSetBit(start + 1);
      List<Occurrence> opening = byStart.getOrDefault(start, List.of());
      open.addAll(opening);
      segments.add(
          new Segment(
              start,
              text.substring(start, end),
              entries(open),
              entries(opening),
              labelled.get(start),
              unread.get(start)));
      open.removeIf(occurrence -> occurrence.stretch().end() <= end);
      start = end;
    }
    return segments;
  }

  private static List<Entry> entries(List<Occurrence> occurrences) {
    // An entry's own hash would walk all of its places.
    Map<Integer, Entry> byRank = new TreeMap<>();
    occurrences.forEach(occurrence -> byRank.put(occurrence.entry().rank(), occurrence.entry()));
    return List.copyOf(byRank.values());
  }
}
