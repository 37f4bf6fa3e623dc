package io.promptrank.extract.span;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Scorer;
import io.promptrank.extract.score.Signal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A tagger's candidates, and then the span model's that they lack. For one text. */
public final class JoinedCandidates implements CandidateSource, Scorer {
  private final CandidateSource tagger;
  private final CandidateSource spans;
  private final Set<Span> taggers = new HashSet<>();

  public JoinedCandidates(CandidateSource tagger, CandidateSource spans) {
    this.tagger = tagger;
    this.spans = spans;
  }

  @Override
  public List<Candidate> find(TaggedText text) {
    List<Candidate> candidates = new ArrayList<>(tagger.find(text));
    candidates.forEach(candidate -> taggers.addAll(candidate.spans()));
    spans.find(text).stream().filter(candidate -> !isTaggers(candidate)).forEach(candidates::add);
    return candidates;
  }

  /** Says which source each candidate has. */
  @Override
  public void score(CandidateTable table) {
    table
        .all()
        .forEach(
            evidence -> evidence.set(Signal.TAGGER_CANDIDATE, isTaggers(evidence.candidate())));
  }

  private boolean isTaggers(Candidate candidate) {
    return candidate.spans().stream().anyMatch(taggers::contains);
  }
}
