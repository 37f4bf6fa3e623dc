package io.promptrank.lab.heatmap;

import io.promptrank.extract.Analysis;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.score.Breakdown;
import io.promptrank.extract.text.Stretch;
import io.promptrank.extract.text.Transcript;
import java.util.ArrayList;
import java.util.List;

/**
 * A scored phrase, with why it scored so.
 *
 * @param places all of its occurrences in the transcript, however many
 */
record Phrase(String text, double score, Breakdown breakdown, List<Stretch> places) {
  private static final int RUNNERS_UP = 10;

  /** So many keyphrases, and then the runners-up that would have come next. */
  static List<Phrase> allOf(Analysis analysis, int keyphrases, Transcript transcript) {
    TaggedText text = analysis.table().text();
    List<Phrase> phrases = new ArrayList<>();
    for (Selector.Pick pick : analysis.best(keyphrases + RUNNERS_UP)) {
      List<Stretch> places =
          pick.candidate().spans().stream()
              .map(span -> transcript.place(text.start(span), text.end(span)))
              .toList();
      phrases.add(
          new Phrase(pick.candidate().spelling(), pick.score(), pick.breakdown().get(), places));
    }
    return phrases;
  }
}
