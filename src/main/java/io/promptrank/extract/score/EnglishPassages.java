package io.promptrank.extract.score;

import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.language.detect.Passage;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the phrases that a text in another language has only in its English sentences: a footer, a
 * notice or a quoted reply.
 */
public final class EnglishPassages {
  public static final Scorer SCORER = EnglishPassages::mark;

  private EnglishPassages() {}

  private static void mark(CandidateTable table) {
    TaggedText text = table.text();
    if (text.language().code().equals("en")) {
      return;
    }
    BitSet english = new BitSet();
    for (Span run : text.runs()) {
      if (Passage.isEnglishSentence(
          text.tokens().subList(run.from(), run.to()).stream().map(Token::word).toList())) {
        english.set(run.from(), run.to());
      }
    }
    // A text that opens in English has no footer, whatever language it was said to be in.
    for (Evidence evidence : english.get(0) ? List.<Evidence>of() : table.all()) {
      evidence.set(
          Signal.ONLY_IN_ENGLISH,
          evidence.candidate().spans().stream().allMatch(span -> english.get(span.from())));
    }
  }
}
