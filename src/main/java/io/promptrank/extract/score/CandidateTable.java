package io.promptrank.extract.score;

import io.promptrank.document.Warning;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CompiledOptions;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One document's candidates, each with the evidence that scorers gather on it. For one thread. */
public final class CandidateTable {
  private static final double USUAL_WORDS = 200;

  private final TaggedText text;
  private final List<Evidence> all = new ArrayList<>();
  private final List<Evidence> found;
  private final List<Evidence> contenders;
  private final Set<Warning> warnings = EnumSet.noneOf(Warning.class);

  public CandidateTable(TaggedText text, List<Candidate> found, CompiledOptions.Allowed allowed) {
    IdentityHashMap<Candidate, Evidence> rows = new IdentityHashMap<>();
    Function<Candidate, Evidence> row =
        candidate -> {
          all.add(new Evidence(candidate, allowed.boosts(candidate), allowed.listed()));
          return all.get(all.size() - 1);
        };
    this.text = text;
    this.found = found.stream().map(c -> rows.computeIfAbsent(c, row)).toList();
    this.contenders =
        new ArrayList<>(
            allowed.candidates().stream().map(c -> rows.computeIfAbsent(c, row)).toList());
  }

  /**
   * What a signal's weights are multiplied by: 1; a term that goes from -1 at 74 words to 1 at 544;
   * one that goes from 0 there to 1 at 4,000; and one from 0 at 74 words to 1 at 10.
   */
  public float[] columns() {
    double length = Math.log(text.words(new Span(0, text.tokens().size())) / USUAL_WORDS);
    return new float[] {
      1,
      (float) Math.max(-1, Math.min(1, length)),
      (float) Math.max(0, Math.min(1, (length - 1) / 2)),
      (float) Math.max(0, Math.min(1, (-1 - length) / 2))
    };
  }

  public TaggedText text() {
    return text;
  }

  /**
   * The source's own candidates. Signals are measured against these, so that a score keeps its
   * meaning where a vocabulary leaves two contenders.
   */
  public List<Evidence> found() {
    return found;
  }

  /** Those that the options allow as keyphrases. */
  public List<Evidence> contenders() {
    return contenders;
  }

  /** Puts one contender in the place of some scored ones, with the best of their scores. */
  public void merge(List<Evidence> parts, Candidate whole) {
    Evidence best = Collections.max(parts, Comparator.comparingDouble(Evidence::score));
    contenders.set(contenders.indexOf(best), best.as(whole));
    contenders.removeAll(Set.copyOf(parts));
  }

  /** Those found, and then any other contenders. */
  public List<Evidence> all() {
    return all;
  }

  /** Says that a scorer had to pass over some phrases or some text. */
  public void warn(Warning warning) {
    warnings.add(warning);
  }

  public Set<Warning> warnings() {
    return warnings;
  }
}
