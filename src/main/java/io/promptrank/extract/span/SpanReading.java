package io.promptrank.extract.span;

import com.google.common.collect.Iterables;
import io.promptrank.document.Warning;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.candidate.PhraseTrie;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Tagging;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Scorer;
import io.promptrank.extract.score.Signal;
import io.promptrank.extract.text.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What the span model made of one text: its best phrases, and its view of any other. For one
 * thread.
 */
public final class SpanReading implements CandidateSource, Scorer {
  private static final int CANDIDATES = 64;
  private static final double SURELY = 0.8;

  private final TaggedText text;
  private final SpanScores scores;
  private final List<Tagging> taggings;
  private final boolean unreadable;
  private final List<SpanScores.Phrase> best;

  /** {@code taggings} are the model's, for each token. */
  SpanReading(TaggedText text, SpanScores scores, List<Tagging> taggings, boolean unreadable) {
    this.text = text.language().tags() ? text : text.retagged(taggings);
    this.taggings = taggings;
    this.scores = scores;
    this.unreadable = unreadable;
    this.best =
        scores.phrases().stream()
            .sorted(Comparator.comparingDouble(phrase -> -phrase.mix()))
            .filter(phrase -> phrase.spans().stream().anyMatch(this::couldName))
            .limit(CANDIDATES)
            .toList();
  }

  /** The text, with the model's tags where its language gave it none. */
  public TaggedText text() {
    return text;
  }

  /** With their occurrences in all of the text, though the model may have read a part. */
  @Override
  public List<Candidate> find(TaggedText read) {
    PhraseTrie phrases = new PhraseTrie();
    best.forEach(phrase -> phrases.add(read.folded(phrase.spans().get(0))));
    List<Candidate> candidates = new ArrayList<>();
    for (List<Span> places : phrases.places(read.tokens())) {
      // "WHO" does not occur where "who" does.
      places.removeIf(span -> read.isStopped(span) || !couldName(span));

      candidates.add(new Candidate(read, places));
    }
    return candidates;
  }

  /**
   * By the model's tags and not by a stop list, which would hide "tax haven" and "Down syndrome".
   */
  private boolean couldName(Span span) {
    return !isFunctionWord(span.from())
        && !isFunctionWord(span.to() - 1)
        && text.tokens().subList(span.from(), span.to()).stream()
            .anyMatch(
                token ->
                    token.word().kind() == Word.Kind.LETTERS
                        && !token.functionWord()
                        && token.tag() != Tag.ADVERB);
  }

  /** A capital within a sentence makes a name of one, as in "Le Monde". */
  private boolean isFunctionWord(int at) {
    boolean named =
        text.tokens().get(at).name()
            || (text.tokens().get(at).capital() && Token.joins(text.tokens(), at));
    return text.tokens().get(at).aside() || (taggings.get(at).function() > SURELY && !named);
  }

  @Override
  public void score(CandidateTable table) {
    Rivalry rivalry = new Rivalry(best);
    for (Evidence evidence : table.all()) {
      Optional<SpanScores.Phrase> scored = scores.of(evidence.candidate().spans());
      // What the model did not see is taken to be no better than its last candidate.
      Optional<SpanScores.Phrase> like =
          scored.or(() -> Optional.ofNullable(Iterables.getLast(best, null)));
      for (int style = 0; like.isPresent() && style < SpanScores.STYLES.size(); style++) {
        evidence.set(SpanScores.STYLES.get(style), like.get().logit(style));
      }
      evidence.set(Signal.LOG_WORDS, Math.log(text.words(evidence.candidate().first())));
      scored.ifPresent(
          phrase -> {
            evidence.set(Signal.CUTS_SUBWORD, !phrase.isAligned());
            rivalry.describe(evidence, phrase);
            evidence.judgeKind(taggings);
          });
    }
    if (unreadable) {
      table.warn(Warning.UNSUPPORTED_LANGUAGE);
    }
  }
}
