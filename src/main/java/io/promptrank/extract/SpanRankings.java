package io.promptrank.extract;

import io.promptrank.extract.candidate.AllSpans;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.detect.AllLanguages;
import io.promptrank.extract.rank.OverlapSelector;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.rank.Weights.Method;
import io.promptrank.extract.score.EnglishPassages;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Mergers;
import io.promptrank.extract.score.ModelScorer;
import io.promptrank.extract.score.Scorer;
import io.promptrank.extract.score.Shortlist;
import io.promptrank.extract.score.TextSignals;
import io.promptrank.extract.span.JoinedCandidates;
import io.promptrank.extract.span.SpanReader;
import io.promptrank.extract.span.SpanReading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rankings of the span model: {@code spans}, and {@code default-2}. */
public record SpanRankings(PipelineSettings settings, Models models) {
  /** A phrase that is less likely than this to be a keyphrase would only pad the list. */
  private static final double FLOOR = 0.02;

  private static final Selector SELECTOR = new OverlapSelector();

  /** {@code own} replaces the weights for English, or those for any other language. */
  public Ranking fitted(String name, Method method, @Nullable Weights own) throws IOException {
    boolean both = method == Method.BOTH;
    AllLanguages languages =
        new AllLanguages(both ? Language.Reading.TAGGER_ANY_SCRIPT : Language.Reading.SPAN_MODEL);
    Language english = languages.of("en");
    languages.preload();
    boolean ownEnglish = both && own != null && own.language().equals("en");
    Weights any =
        own != null && !ownEnglish
            ? own
            : ShippedWeights.of(Method.SPANS, Weights.ANY_LANGUAGE, models.name());
    Weights inEnglish =
        own != null && ownEnglish
            ? own
            : both ? ShippedWeights.of(method, "en", models.name()) : any;
    SpanReader reader = models.spans();
    List<Scorer> afterJoining = both ? afterJoining(inEnglish, english) : List.of();
    String described =
        List.of(reader.model().label(), any.checksum(), inEnglish.checksum(), settings.budgets())
            .toString();
    return new Ranking(
        name,
        described,
        settings.budgets().words(),
        FLOOR,
        languages,
        text ->
            text.language().tags()
                ? joined(reader.read(text), afterJoining)
                : alone(reader.read(text), any));
  }

  private static Ranking.Stages alone(SpanReading spans, Weights weights) {
    return new Ranking.Stages(
        spans.text(),
        spans,
        List.of(
            spans,
            TextSignals.SCORER,
            EnglishPassages.SCORER,
            weights.first()::scoreAll,
            Mergers.SCORER),
        SELECTOR);
  }

  private static Ranking.Stages joined(SpanReading spans, List<Scorer> later) {
    JoinedCandidates both = new JoinedCandidates(new AllSpans(), spans);
    List<Scorer> scorers = new ArrayList<>(List.of(both, spans));
    scorers.addAll(later);
    scorers.add(Mergers.SCORER);
    return new Ranking.Stages(spans.text(), both, scorers, SELECTOR);
  }

  /**
   * At each of its two stages, {@code default-1}'s logit is weighed beside the span model's
   * signals.
   */
  private List<Scorer> afterJoining(Weights weights, Language english) throws IOException {
    Weights tagger = ShippedWeights.of(Method.TAGGER, "en", models.name());
    List<Scorer> scorers = new ArrayList<>(List.of(TextSignals.SCORER));
    scorers.add(table -> weights.first().scoreWith(tagger.first(), table, evidence -> true));
    if (weights.asksModel() && models.hasLanguageModel()) {
      scorers.add(
          new ModelScorer(
              models.blanks(english.grammar()), models.similarities(), 1, Shortlist.SHORT));
      scorers.add(table -> weights.all().scoreWith(tagger.all(), table, Evidence::hasModelSignals));
    }
    return scorers;
  }
}
