package io.promptrank.extract.candidate;

import java.util.List;

/** The first stage of a ranking: the phrases of a text that could be keyphrases. Thread-safe. */
@FunctionalInterface
public interface CandidateSource {
  /** Each phrase once, with all of its places. Ties in score keep this order. */
  List<Candidate> find(TaggedText text);

  /** Another tagger's candidates, in the form that this source gives its own. */
  default List<Candidate> adopt(TaggedText text, List<GivenCandidate> given) {
    List<String> phrases = given.stream().map(GivenCandidate::phrase).toList();
    return new PhraseList(phrases, text.language()).in(text);
  }
}
