package io.promptrank.lab.baseline;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.candidate.NounPhrases;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Token;
import java.util.ArrayList;
import java.util.List;

/** YAKE's own candidates: up to three words, with no stop word at either end. */
final class Ngrams implements CandidateSource {
  private static final int MAX_WORDS = 3;

  @Override
  public List<Candidate> find(TaggedText text) {
    List<Token> tokens = text.tokens();
    List<Span> spans = new ArrayList<>();
    for (Span run : text.runs()) {
      for (int from = run.from(); from < run.to(); from++) {
        int end = Math.min(run.to(), from + MAX_WORDS);
        for (int last = from; last < end && Yake.isWord(tokens.get(last)); last++) {
          if (!Yake.isStop(tokens.get(from)) && !Yake.isStop(tokens.get(last))) {
            spans.add(new Span(from, last + 1));
          }
        }
      }
    }
    return NounPhrases.bySpelling(text, spans);
  }
}
