package io.promptrank.extract.candidate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The paper's candidates: the longest matches of a language's pattern. */
public final class NounPhrases implements CandidateSource {
  @Override
  public List<Candidate> find(TaggedText text) {
    return bySpelling(text, spansIn(text));
  }

  /** Spans that differ in letter case alone are one candidate. */
  public static List<Candidate> bySpelling(TaggedText text, List<Span> all) {
    Map<String, List<Span>> places = new LinkedHashMap<>();
    for (Span span : all) {
      places.computeIfAbsent(lower(text.spelling(span)), phrase -> new ArrayList<>()).add(span);
    }
    return places.values().stream().map(spans -> new Candidate(text, spans)).toList();
  }

  /** The paper's formula needs only a phrase and its first position, so they are taken as given. */
  @Override
  public List<Candidate> adopt(TaggedText text, List<GivenCandidate> given) {
    Map<String, Integer> first = new LinkedHashMap<>();
    given.forEach(one -> first.merge(lower(one.phrase()), one.position(), Math::min));
    return first.entrySet().stream()
        .map(one -> Candidate.unplaced(text, one.getKey(), one.getValue()))
        .toList();
  }

  private static String lower(String phrase) {
    return phrase.toLowerCase(Locale.ROOT);
  }

  public static List<Span> spansIn(TaggedText text) {
    List<Span> spans = new ArrayList<>();
    for (Span run : text.runs()) {
      int from = run.from();
      while (from < run.to()) {
        int to = text.phrasing().longest(text.tokens(), from, run.to());
        if (to > from) {
          spans.add(new Span(from, to));
        }
        from = Math.max(to, from + 1);
      }
    }
    return spans;
  }
}
