package io.promptrank.extract.candidate;

import io.promptrank.extract.language.Token;
import java.util.ArrayList;
import java.util.List;

/**
 * The fitted ranking's candidates: every run of words that could name a thing, at any start and
 * end.
 */
public final class AllSpans implements CandidateSource {
  private static final int MAX_TOKENS = 6;

  /** Variants in letter case, number and hyphens are one candidate, in order of first finding. */
  @Override
  public List<Candidate> find(TaggedText text) {
    List<Token> tokens = text.tokens();
    List<String> words = tokens.stream().map(Token::folded).toList();
    PhraseTrie phrases = new PhraseTrie();
    for (Span run : text.runs()) {
      for (int at = run.from(); at < run.to(); at++) {
        int from = at;
        int limit = Math.min(run.to(), from + MAX_TOKENS);
        text.phrasing().findEnds(tokens, from, limit, to -> phrases.add(words.subList(from, to)));
      }
    }
    List<Candidate> candidates = new ArrayList<>();
    for (List<Span> places : phrases.places(tokens)) {
      places.removeIf(
          span ->
              text.isStopped(span)
                  || tokens.get(span.from()).functionWord()
                  || tokens.get(span.to() - 1).functionWord());
      if (!places.isEmpty()) {
        candidates.add(new Candidate(text, places));
      }
    }
    return candidates;
  }
}
