package io.promptrank.rank;

import io.promptrank.candidate.AllSpans;
import io.promptrank.candidate.Candidate;
import io.promptrank.candidate.TaggedText;
import io.promptrank.score.DecoderBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The evidence on one document's candidates, gathered in the same way to rank and to fit. */
final class Examination {
  private final TaggedText text;
  private final List<Candidate> found;
  private final TextSignals signals;
  private final DecoderBudget budget = new DecoderBudget();
  private final IdentityHashMap<Candidate, Evidence> known = new IdentityHashMap<>();

  Examination(TaggedText text) {
    this.text = text;
    this.found = AllSpans.in(text);
    this.signals = new TextSignals(text, found);
  }

  List<Candidate> found() {
    return found;
  }

  /** With the text's signals. */
  List<Evidence> evidenceOn(List<Candidate> candidates) {
    return candidates.stream().map(c -> known.computeIfAbsent(c, signals::of)).toList();
  }

  /**
   * The most promising candidates by the text's signals. The models' time goes with their number,
   * and a longer list adds nothing to accuracy.
   */
  List<Evidence> shortlist(List<Candidate> candidates, Regression byText) {
    record Promise(Evidence evidence, double logit) {}
    return evidenceOn(candidates).stream()
        .map(evidence -> new Promise(evidence, byText.logit(evidence)))
        .sorted(Comparator.comparingDouble(Promise::logit).reversed())
        .limit(Math.min(60, 24 + text.prose().wordCount() / 16))
        .map(Promise::evidence)
        .toList();
  }

  /**
   * Asks the models about {@code wanted}. Its ranks are among the text's own shortlist, so that a
   * score keeps its meaning where a vocabulary leaves two candidates.
   *
   * @return the evidence that the models added to
   */
  List<Evidence> consult(ModelSignals models, List<Evidence> wanted, Regression byText) {
    if (wanted.isEmpty()) {
      return List.of();
    }
    Set<Evidence> asked = new LinkedHashSet<>(shortlist(found, byText));
    int peers = asked.size();
    asked.addAll(wanted);
    return models.addTo(new ArrayList<>(asked), peers, text.prose().text(), budget);
  }

  /** Whether the models passed over a phrase or a window. */
  boolean overBudget() {
    return budget.refusedAny();
  }
}
