package io.promptrank.lab.heatmap;

import java.util.ArrayList;
import java.util.List;

/**
 * A phrase as the page shows it.
 *
 * @param rank from 1
 * @param heat from 1 to {@link #HOTTEST} for a keyphrase, and 0 for a runner-up
 * @param label whether one of the document's labels has its stems
 */
record Entry(int rank, Phrase phrase, int heat, boolean label) {
  static final int HOTTEST = 6;

  /** The scale spans the document's own keyphrases, since the paper's scores have no other. */
  static List<Entry> allOf(List<Phrase> phrases, int ranked, Labels labels) {
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < phrases.size(); i++) {
      Phrase phrase = phrases.get(i);
      int heat =
          i < ranked
              ? heat(phrase.score(), phrases.get(ranked - 1).score(), phrases.get(0).score())
              : 0;
      entries.add(new Entry(i + 1, phrase, heat, labels.has(phrase.text())));
    }
    return entries;
  }

  private static int heat(double score, double lowest, double highest) {
    double share = score == highest ? 1 : (score - lowest) / (highest - lowest);
    return 1 + (int) Math.round(share * (HOTTEST - 1));
  }

  public boolean isKeyphrase() {
    return heat > 0;
  }

  /** Where in the transcript it first occurs. */
  public int first() {
    return phrase.places().get(0).start();
  }

  public String score() {
    return ScoreCard.score(phrase.score());
  }

  public ScoreCard card() {
    return ScoreCard.of(phrase);
  }

  /** The hundredths of a text of this length that have the phrase. */
  public List<Long> spread(int length) {
    return phrase.places().stream().map(at -> 100L * at.start() / length).distinct().toList();
  }
}
