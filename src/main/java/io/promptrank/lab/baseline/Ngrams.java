package io.promptrank.lab.baseline;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** YAKE's own candidates: up to three words, with no stop word at either end. */
final class Ngrams implements CandidateSource {
  private static final int MAX_WORDS = 3;

  @Override
  public List<Candidate> find(TaggedText text) {
    List<Token> tokens = text.tokens();
    Map<String, List<Span>> places = new LinkedHashMap<>();
    for (Span run : text.runs()) {
      for (int from = run.from(); from < run.to(); from++) {
        int end = Math.min(run.to(), from + MAX_WORDS);
        for (int last = from; last < end && Yake.isWord(tokens.get(last)); last++) {
          Span span = new Span(from, last + 1);
          if (!Yake.isStop(tokens.get(from)) && !Yake.isStop(tokens.get(last))) {
            places
                .computeIfAbsent(
                    text.spelling(span).toLowerCase(Locale.ROOT), key -> new ArrayList<>())
                .add(span);
          }
        }
      }
    }
    return places.values().stream().map(spans -> new Candidate(text, spans)).toList();
  }
}
