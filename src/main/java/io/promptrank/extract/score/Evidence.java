package io.promptrank.extract.score;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Kind;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Tagging;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is known of one candidate: its signals, and its score so far. */
public final class Evidence {
  /** Each signal has a weight of its own, and more that go with the document's length. */
  public static final int COLUMNS = 4;

  /** The first format of weights lacks the last column. */
  public static final int COLUMNS_OF_FORMAT_1 = 3;

  /** A tagger takes the "Bank" of "World Bank" for a common noun too readily. */
  private static final double CAPITAL_ODDS = 1.5;

  private final Candidate candidate;
  private final float[] signals = new float[Signal.ALL.size()];
  private final boolean boosted;
  private final boolean listed;
  private boolean consulted;
  private double name = Double.NaN;
  private double firstScore = Double.NaN;
  private double score = Double.NaN;
  private @Nullable Function<Evidence, Breakdown> explanation;

  Evidence(Candidate candidate, boolean boosted, boolean listed) {
    this.candidate = candidate;
    this.boosted = boosted;
    this.listed = listed;
    set(Signal.BIAS, 1);
  }

  public Candidate candidate() {
    return candidate;
  }

  /** Another candidate, that takes over the score of this one. */
  Evidence as(Candidate other) {
    Evidence copy = new Evidence(other, boosted, listed);
    System.arraycopy(signals, 0, copy.signals, 0, signals.length);
    // An acronym looks like a name, whatever it stands for.
    copy.name = other.aliases().isEmpty() ? name : Double.NaN;
    copy.score(score, unused -> breakdown());
    return copy;
  }

  /** By some tagger's view of each token. Without a call, the text's own tags decide. */
  public void judgeKind(List<Tagging> taggings) {
    List<Token> tokens = candidate.text().tokens();
    Set<Span> aliases = Set.copyOf(candidate.aliases());
    name =
        candidate.spans().stream()
            .filter(span -> !aliases.contains(span))
            .limit(Keyphrase.MAX_OCCURRENCES)
            .mapToDouble(
                span ->
                    IntStream.range(span.from(), span.to())
                        .filter(
                            at ->
                                tokens.get(at).word().kind() == Word.Kind.LETTERS
                                    && taggings.get(at).function() < 0.5)
                        // "Apple Pay" is a name, and "Apple charger" is a term.
                        .mapToDouble(
                            at ->
                                Math.min(
                                    1,
                                    taggings.get(at).probability(Tag.PROPER_NOUN)
                                        * (tokens.get(at).capital() ? CAPITAL_ODDS : 1)))
                        .min()
                        .orElse(0))
            .average()
            .orElse(0);
  }

  public Kind kind() {
    if (Double.isNaN(name)) {
      judgeKind(Lists.transform(candidate.text().tokens(), Token::tagging));
    }
    return name >= 0.5 ? Kind.NAME : Kind.TERM;
  }

  /** Whether it is a boost phrase. */
  public boolean isBoosted() {
    return boosted;
  }

  /** Whether the user named it, as a boost phrase or in a vocabulary. */
  public boolean isNamed() {
    return boosted || listed;
  }

  /** Whether it has the models' signals, as only a shortlist does. */
  public boolean hasModelSignals() {
    return consulted;
  }

  void markModelSignals() {
    consulted = true;
  }

  /** Replaces any earlier score. {@code explanation} is called only if someone asks why. */
  public void score(double value, Function<Evidence, Breakdown> explanation) {
    this.firstScore = isScored() ? firstScore : value;
    this.score = value;
    this.explanation = explanation;
  }

  /** Higher is better. */
  public double score() {
    return score;
  }

  public boolean isScored() {
    return explanation != null;
  }

  /** The cheap score that it got first, by which a shortlist is chosen for the costly scorers. */
  double firstScore() {
    return firstScore;
  }

  public Breakdown breakdown() {
    return requireNonNull(explanation).apply(this);
  }

  /** Each signal's value, in the order of {@link Signal#ALL}. Not a copy. */
  public float[] signals() {
    return signals;
  }

  /** Its last word as {@code "* word"}, and its first, if it has several, as {@code "word *"}. */
  public List<String> edges() {
    List<Token> tokens = candidate.text().tokens();
    String last = "* " + tokens.get(candidate.first().to() - 1).folded();
    return candidate.first().length() == 1
        ? List.of(last)
        : List.of(tokens.get(candidate.first().from()).folded() + " *", last);
  }

  public void set(Signal signal, double value) {
    signals[signal.ordinal()] = (float) value;
  }

  public void set(Signal signal, boolean holds) {
    set(signal, holds ? 1 : 0);
  }

  public void add(Signal signal, double value) {
    signals[signal.ordinal()] += (float) value;
  }

  /** Sets a flag, which then stays set. */
  public void raise(Signal signal, boolean holds) {
    if (holds) {
      set(signal, 1);
    }
  }
}
