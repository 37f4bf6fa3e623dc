package io.promptrank.extract;

import io.promptrank.extract.candidate.AllSpans;
import io.promptrank.extract.candidate.NounPhrases;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.rank.OverlapSelector;
import io.promptrank.extract.rank.PaperScorer;
import io.promptrank.extract.rank.PaperSettings;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.rank.WeightsJson;
import io.promptrank.extract.score.Scorer;
import io.promptrank.extract.score.TextSignals;
import io.promptrank.extract.score.query.Prompt;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the ranking that the settings name, for each language. */
public final class Rankings {
  public static final String DEFAULT = "default";
  public static final String PAPER = "paper";

  private static final Logger LOG = LoggerFactory.getLogger(Rankings.class);

  /** Raise it whenever a release changes the shipped weights. */
  private static final String DEFAULT_NAME = "default-1";

  /** A folder of the user's is known by its name alone. */
  private static final Pattern SHIPPED = Pattern.compile("(?:google-t5/)?(t5-base|t5-small|none)");

  private final PipelineSettings settings;
  private final Models models;
  private final Collection<Language> languages;

  // For each language, in order of its code.
  private final Map<Language, Ranking.Stages> stages = new HashMap<>();
  private final StringJoiner described = new StringJoiner(" ");

  private Rankings(PipelineSettings settings, Models models, Collection<Language> languages) {
    this.settings = settings;
    this.models = models;
    this.languages = languages;
  }

  public static Ranking.Loader named(PipelineSettings settings) {
    return (models, languages) -> new Rankings(settings, models, languages).choose();
  }

  private Ranking choose() throws IOException {
    if (settings.ranking().equalsIgnoreCase(PAPER)) {
      return paper();
    }
    boolean own = !settings.ranking().equalsIgnoreCase(DEFAULT);
    if (!own && !SHIPPED.matcher(models.name()).matches()) {
      // A model that cannot be run is refused first.
      models.model();
      LOG.warn(
          "The default ranking has no weights for {}, so the paper's ranking is used."
              + " promptrank fit makes weights.",
          models.name());
      return paper();
    }
    if (!settings.paper().equals(PaperSettings.PUBLISHED)) {
      LOG.warn("Alpha, gamma and the templates have no effect without --ranking paper.");
    }
    if (!own) {
      return fitted(DEFAULT_NAME, Map.of());
    }
    Weights weights = ofFile();
    if (languages.stream().noneMatch(language -> language.code().equals(weights.language()))) {
      throw new IOException(
          "%s is for the language %s, which is not supported."
              .formatted(settings.ranking(), weights.language()));
    }
    return fitted("fitted-" + weights.checksum(), Map.of(weights.language(), weights));
  }

  private Ranking paper() throws IOException {
    PaperSettings paper = settings.paper();
    int maxWords = Math.min(PaperScorer.MAX_WORDS, settings.budgets().words());
    for (Language language : languages) {
      Prompt prompt = paper.promptIn(language.grammar());
      Scorer scorer = new PaperScorer(models.query(prompt), paper);
      stages.put(
          language, new Ranking.Stages(new NounPhrases(), List.of(scorer), Selector.BEST_FIRST));
      described.add(
          List.of(maxWords, paper.alpha(), paper.gamma(), prompt.encoder(), prompt.decoder())
              .toString());
    }
    return new Ranking(PAPER, described.toString(), maxWords, stages::get);
  }

  /** The text's signals score every span, and the models score the most promising again. */
  private Ranking fitted(String name, Map<String, Weights> own) throws IOException {
    for (Language language : languages) {
      Weights weights =
          own.containsKey(language.code()) ? own.get(language.code()) : shipped(language);
      List<Scorer> scorers = new ArrayList<>(List.of(TextSignals.SCORER, weights.text()::scoreAll));
      if (!weights.model().equals(Weights.NO_MODEL) && !settings.model().isNone()) {
        scorers.add(models.scorer(language.grammar()));
        scorers.add(weights.all()::rescoreShortlist);
      }
      stages.put(language, new Ranking.Stages(new AllSpans(), scorers, new OverlapSelector()));
      described.add(weights.checksum() + " " + settings.budgets());
    }
    return new Ranking(name, described.toString(), settings.budgets().words(), stages::get);
  }

  /** For a model that has none, they are those of the text's signals alone. */
  private Weights shipped(Language language) throws IOException {
    Matcher model = SHIPPED.matcher(models.name());
    String name = model.matches() ? model.group(1) : Weights.NO_MODEL;
    try (InputStream in = language.resource(name + ".json")) {
      return WeightsJson.read(in, name);
    }
  }

  private Weights ofFile() throws IOException {
    Weights weights;
    try (InputStream in = Files.newInputStream(Path.of(settings.ranking()))) {
      weights = WeightsJson.read(in, settings.ranking());
    }
    // Every file has weights for the text's signals alone.
    if (!models.name().equals(weights.model()) && !models.name().equals(Weights.NO_MODEL)) {
      throw new IOException(
          "%s was fitted with the model %s, not %s. Set --model, or fit it again."
              .formatted(settings.ranking(), weights.model(), models.name()));
    }
    return weights;
  }
}
