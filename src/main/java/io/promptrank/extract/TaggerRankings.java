package io.promptrank.extract;

import static java.util.Objects.requireNonNull;

import io.promptrank.extract.candidate.AllSpans;
import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.candidate.NounPhrases;
import io.promptrank.extract.language.Grammar;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.detect.TaggedLanguages;
import io.promptrank.extract.rank.OverlapSelector;
import io.promptrank.extract.rank.PaperScorer;
import io.promptrank.extract.rank.PaperSettings;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.score.ModelScorer;
import io.promptrank.extract.score.Scorer;
import io.promptrank.extract.score.Shortlist;
import io.promptrank.extract.score.TextSignals;
import io.promptrank.extract.score.query.Prompt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rankings whose candidates come from a tagger alone: {@code paper} and {@code default-1}. */
public final class TaggerRankings {
  private final PipelineSettings settings;
  private final Models models;
  private final TaggedLanguages languages = new TaggedLanguages();

  // For each language, in order of its code.
  private final Map<Language, List<Scorer>> scorers = new HashMap<>();
  private final StringJoiner described = new StringJoiner(" ");

  /** It makes one ranking. */
  public TaggerRankings(PipelineSettings settings, Models models) {
    this.settings = settings;
    this.models = models;
    Preprocessor.usual(languages, settings.options()).preload();
  }

  Ranking paper() throws IOException {
    PaperSettings paper = settings.paper();
    int maxWords = Math.min(PaperScorer.MAX_WORDS, settings.budgets().words());
    for (Language language : languages.all()) {
      Prompt prompt = paper.promptIn(language.grammar());
      scorers.put(language, List.of(new PaperScorer(models.query(prompt), paper)));
      described.add(
          List.of(maxWords, paper.alpha(), paper.gamma(), prompt.encoder(), prompt.decoder())
              .toString());
    }
    return ranking(Rankings.PAPER, maxWords, new NounPhrases(), Selector.BEST_FIRST);
  }

  /**
   * The text's signals score every span, and the models score the most promising again. {@code own}
   * replaces one language's weights.
   */
  public Ranking fitted(String name, @Nullable Weights own) throws IOException {
    if (own != null && languages.of(own.language()) == null) {
      throw new IOException(
          "%s is for the language %s, which is not supported."
              .formatted(settings.ranking(), own.language()));
    }
    for (Language language : languages.all()) {
      Weights weights =
          own != null && own.language().equals(language.code())
              ? own
              : ShippedWeights.of(Weights.Method.TAGGER, language.code(), models.name());
      List<Scorer> inTurn =
          new ArrayList<>(List.of(TextSignals.WITH_LATE_BURSTS, weights.first()::scoreAll));
      if (weights.asksModel() && models.hasLanguageModel()) {
        Grammar grammar = language.grammar();
        inTurn.add(
            new ModelScorer(
                models.blanks(grammar),
                grammar.suitsSentenceModel() ? models.releasedSimilarities() : null,
                settings.budgets().windows(),
                Shortlist.LONG));
        inTurn.add(weights.all()::rescoreShortlist);
      }
      scorers.put(language, inTurn);
      described.add(weights.checksum() + " " + settings.budgets());
    }
    return ranking(name, settings.budgets().words(), new AllSpans(), new OverlapSelector());
  }

  private Ranking ranking(String name, int maxWords, CandidateSource source, Selector selector) {
    return new Ranking(
        name,
        described.toString(),
        maxWords,
        Ranking.NO_FLOOR,
        languages,
        text ->
            new Ranking.Stages(
                text, source, requireNonNull(scorers.get(text.language())), selector));
  }
}
