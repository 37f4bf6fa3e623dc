package io.promptrank.lab.evaluate;

import io.promptrank.lab.labels.Stems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** How one document's prediction compares with its labels. It keeps none of their text. */
public final class Marks {
  /** A ranked phrase's score, and whether the phrase is a label. */
  record Verdict(double score, boolean hit) {}

  final int labels;
  final OptionalLong labelsAmongCandidates;
  final Map<Measure, Counts> counts = new HashMap<>();
  final List<Verdict> verdicts = new ArrayList<>();

  public Marks(List<String> labels, Prediction prediction, Stems stems) {
    this.labels = labels.size();
    this.labelsAmongCandidates = among(labels, prediction, stems);
    Set<String> wanted = stems.ofAll(labels);
    List<String> phrases = prediction.ranked().stream().map(Prediction.Scored::phrase).toList();
    for (Ruler ruler : Ruler.values()) {
      List<String> places = ruler.places(phrases, stems);
      for (int k : Measure.CUTOFFS) {
        List<String> top = places.subList(0, Math.min(k, places.size()));
        long hits = top.stream().filter(wanted::contains).count();
        counts.put(new Measure(ruler, k), new Counts(hits, top.size(), labels.size()));
      }
    }
    Set<String> seen = new HashSet<>();
    for (Prediction.Scored scored : prediction.ranked()) {
      String stemmed = stems.of(scored.phrase());
      if (seen.add(stemmed)) {
        verdicts.add(new Verdict(scored.score(), wanted.contains(stemmed)));
      }
    }
  }

  private static OptionalLong among(List<String> labels, Prediction prediction, Stems stems) {
    List<String> candidates = prediction.candidates();
    if (candidates == null) {
      return OptionalLong.empty();
    }
    Set<String> offered = stems.ofAll(candidates);
    return OptionalLong.of(labels.stream().map(stems::of).filter(offered::contains).count());
  }
}
