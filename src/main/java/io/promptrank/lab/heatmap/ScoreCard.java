package io.promptrank.lab.heatmap;

import io.promptrank.extract.score.Breakdown;
import io.promptrank.extract.score.Breakdown.Part;
import io.promptrank.extract.score.Factor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The card that works a phrase's score out from its parts. */
record ScoreCard(List<Row> parts, List<Row> totals) {
  /** A bar that fills its half of the column. One scale for all lets cards be compared. */
  private static final double FULL_BAR = 2;

  /** The paper's scores for a short text run to millions. */
  private static final double LARGE = 1000;

  record Wording(String name, String meaning) {}

  /** {@code bar} goes from -50 to 50, in hundredths of the column. */
  record Row(Wording wording, String value, @Nullable Long bar) {}

  static ScoreCard of(Phrase phrase) {
    List<Part> parts = phrase.breakdown().parts();
    String score = score(phrase.score());
    if (phrase.breakdown().rule() == Breakdown.Rule.PRODUCT) {
      List<Row> rows = new ArrayList<>();
      parts.forEach(
          p -> rows.add(row(p.factor(), (rows.isEmpty() ? "" : "× ") + score(p.value()), null)));
      return new ScoreCard(rows, List.of(total("Score", "nearer to zero is better", score)));
    }
    String sum = signed(parts.stream().mapToDouble(Part::value).sum());
    return new ScoreCard(
        parts.stream().map(p -> row(p.factor(), signed(p.value()), bar(p))).toList(),
        List.of(total("Sum", "the log-odds", sum), total("Score", "as a probability", score)));
  }

  private static @Nullable Long bar(Part part) {
    long length = Math.round(50 * Math.min(1, Math.abs(part.value()) / FULL_BAR));
    return part.factor() == Factor.BASELINE ? null : part.value() < 0 ? -length : length;
  }

  static String score(double value) {
    return format(Math.abs(value) < LARGE ? "%.3f" : "%,.0f", value);
  }

  private static String signed(double value) {
    return Math.abs(value) < 0.005 ? "0.00" : format("%+.2f", value);
  }

  private static String format(String pattern, double value) {
    return String.format(Locale.ROOT, pattern, value).replace('-', '−');
  }

  private static Row total(String name, String meaning, String value) {
    return new Row(new Wording(name, meaning), value, null);
  }

  private static Row row(Factor factor, String value, @Nullable Long bar) {
    Wording wording =
        switch (factor) {
          case BASELINE -> new Wording("Baseline", "a typical contender here");
          case FREQUENCY -> new Wording("Frequency", "how often");
          case POSITION -> new Wording("Position", "how early");
          case SHAPE -> new Wording("Shape", "its words and length");
          case CONTEXT -> new Wording("Context", "the words around it");
          case SPAN_MODEL -> new Wording("Span model", "how much like a keyphrase");
          case LANGUAGE_MODEL -> new Wording("Language model", "how likely");
          case SIMILARITY -> new Wording("Similarity", "to the whole text");
          case CLAUSE -> new Wording("Clause", "a subject and its verb");
          case SECOND_LANGUAGE -> new Wording("Second language", "only in English passages");
          case OVERLAP -> new Wording("Overlap", "with better phrases");
          case LOG_PROBABILITY -> new Wording("Log-probability", "under the prompt");
          case LENGTH -> new Wording("Length normalisation", "1 / tokens^α");
          case POSITION_PENALTY -> new Wording("Position penalty", "more when late");
          case BOOST -> new Wording("Boost", "a boost phrase");
        };
    return new Row(wording, value, bar);
  }
}
