package io.promptrank.rank;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the ranking that the settings name. */
public final class Rankings {
  public static final String DEFAULT = "default";
  public static final String PAPER = "paper";

  private static final Logger LOG = LoggerFactory.getLogger(Rankings.class);

  /** Raise it whenever a release changes the shipped weights. */
  private static final String DEFAULT_NAME = "default-1";

  private static final Map<String, String> SHIPPED =
      Map.of(
          "google-t5/t5-base",
          "t5-base.json",
          "google-t5/t5-small",
          "t5-small.json",
          "t5-base",
          "t5-base.json",
          "t5-small",
          "t5-small.json",
          Models.NONE,
          "none.json");

  private Rankings() {}

  static Ranking of(Settings settings, Models models) throws IOException {
    if (settings.ranking().equalsIgnoreCase(PAPER)) {
      return paper(settings, models);
    }
    if (!settings.ranking().equalsIgnoreCase(DEFAULT)) {
      return ofFile(settings, models);
    }
    String shipped = SHIPPED.get(models.name());
    if (shipped == null) {
      Ranking paper = paper(settings, models);
      LOG.warn(
          "The default ranking has no weights for {}, so the paper's ranking is used."
              + " promptrank fit makes weights.",
          models.name());
      return paper;
    }
    try (InputStream in = Objects.requireNonNull(Rankings.class.getResourceAsStream(shipped))) {
      return fitted(DEFAULT_NAME, WeightsJson.read(in, shipped), settings, models);
    }
  }

  private static Ranking ofFile(Settings settings, Models models) throws IOException {
    Weights weights;
    try (InputStream in = Files.newInputStream(Path.of(settings.ranking()))) {
      weights = WeightsJson.read(in, settings.ranking());
    }
    // Every file has weights for the text's signals alone.
    if (!models.name().equals(weights.model()) && !models.name().equals(Models.NONE)) {
      throw new IOException(
          "%s was fitted with the model %s, not %s. Set --model, or fit it again."
              .formatted(settings.ranking(), weights.model(), models.name()));
    }
    return fitted("fitted-" + weights.checksum(), weights, settings, models);
  }

  private static Ranking fitted(String name, Weights weights, Settings settings, Models models)
      throws IOException {
    if (!settings.paper().equals(PaperSettings.PUBLISHED)) {
      LOG.warn("Alpha, gamma and the templates have no effect without --ranking paper.");
    }
    return new FittedRanking(name, weights, models.signals(), settings.budgets());
  }

  private static Ranking paper(Settings settings, Models models) throws IOException {
    return new PaperRanking(models.phraseScorer(), settings.paper(), settings.budgets());
  }
}
