package io.promptrank.extract.score;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CompiledOptions;
import io.promptrank.extract.candidate.TaggedText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** One document's candidates, each with the evidence that scorers gather on it. For one thread. */
public final class CandidateTable {
  private final TaggedText text;
  private final List<Evidence> all = new ArrayList<>();
  private final List<Evidence> found;
  private final List<Evidence> contenders;
  private boolean overBudget;

  public CandidateTable(TaggedText text, List<Candidate> found, CompiledOptions.Allowed allowed) {
    IdentityHashMap<Candidate, Evidence> rows = new IdentityHashMap<>();
    Function<Candidate, Evidence> row =
        candidate -> {
          all.add(new Evidence(candidate, allowed.boosts(candidate), allowed.listed()));
          return all.get(all.size() - 1);
        };
    this.text = text;
    this.found = found.stream().map(c -> rows.computeIfAbsent(c, row)).toList();
    this.contenders = allowed.candidates().stream().map(c -> rows.computeIfAbsent(c, row)).toList();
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

  /** Those found, and then any other contenders. */
  public List<Evidence> all() {
    return all;
  }

  /**
   * The most promising of some candidates, best first. The models' time goes with their number, and
   * a longer list adds nothing to accuracy.
   */
  public List<Evidence> shortlist(List<Evidence> candidates) {
    return candidates.stream()
        .sorted(Comparator.comparingDouble(Evidence::firstScore).reversed())
        .limit(Math.min(60, 24 + text.prose().wordCount() / 16))
        .toList();
  }

  /** Says that a scorer's budget made it pass over a phrase or a window. */
  public void markOverBudget() {
    overBudget = true;
  }

  public boolean isOverBudget() {
    return overBudget;
  }
}
