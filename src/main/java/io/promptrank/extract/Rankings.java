package io.promptrank.extract;

import io.promptrank.extract.rank.PaperSettings;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.rank.Weights.Method;
import io.promptrank.extract.rank.WeightsJson;
import io.promptrank.model.store.ModelUnavailableException;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells which ranking and which language model the settings mean. */
public final class Rankings {
  public static final String DEFAULT = "default";
  public static final String PAPER = "paper";
  public static final String DEFAULT_1 = Method.TAGGER.ranking();

  private static final Logger LOG = LoggerFactory.getLogger(Rankings.class);
  private static final String T5_BASE = "google-t5/t5-base";
  private static final String T5_SMALL = "google-t5/t5-small";

  private static final Map<String, Method> NAMES =
      Map.of(
          DEFAULT,
          Method.BOTH,
          Method.BOTH.ranking(),
          Method.BOTH,
          DEFAULT_1,
          Method.TAGGER,
          "spans",
          Method.SPANS,
          Method.SPANS.ranking(),
          Method.SPANS);

  /** Something to do with settings, which may take models. */
  @FunctionalInterface
  public interface Task<T, E extends Exception> {
    T run(PipelineSettings settings) throws IOException, E;
  }

  private Rankings() {}

  /** Whether a value of {@code --ranking} is a ranking's name, and so not a file's. */
  public static boolean isName(String ranking) {
    return ranking.equalsIgnoreCase(PAPER) || NAMES.containsKey(ranking.toLowerCase(Locale.ROOT));
  }

  /** The language model that the user named, or else the ranking's own. */
  public static String modelOf(PipelineSettings settings) throws IOException {
    Method method = NAMES.get(settings.ranking().toLowerCase(Locale.ROOT));
    Weights own = fileOf(settings);
    String given = settings.model().name();
    if ((own != null ? own.method() : method) == Method.SPANS) {
      return Weights.NO_MODEL;
    } else if (given != null) {
      return given;
    } else if (own == null) {
      return method == Method.BOTH ? T5_SMALL : T5_BASE;
    }
    // A file has only the last part of a folder's path, which must not be taken for a hub name.
    return own.model().contains("/") || own.model().equals(Weights.NO_MODEL)
        ? own.model()
        : T5_BASE;
  }

  /**
   * The stages that the settings' ranking has. {@code paper} has no weights, and counts as a
   * tagger's.
   */
  public static Method methodOf(PipelineSettings settings) throws IOException {
    Weights own = fileOf(settings);
    if (own != null) {
      return own.method();
    }
    boolean nothingFetched =
        settings.ranking().equalsIgnoreCase(DEFAULT)
            && Weights.NO_MODEL.equalsIgnoreCase(settings.model().name());
    return nothingFetched
        ? Method.TAGGER
        : NAMES.getOrDefault(settings.ranking().toLowerCase(Locale.ROOT), Method.TAGGER);
  }

  /** The weights of the file that the settings name, if they name one. */
  public static @Nullable Weights fileOf(PipelineSettings settings) throws IOException {
    if (isName(settings.ranking())) {
      return null;
    }
    try (InputStream in = Files.newInputStream(Path.of(settings.ranking()))) {
      return WeightsJson.read(in, settings.ranking());
    }
  }

  /**
   * Runs a task. Offline, a cache from before the span model serves {@code default} with {@code
   * default-1}.
   */
  public static <T, E extends Exception> T orReleased(PipelineSettings settings, Task<T, E> task)
      throws IOException, E {
    try {
      return task.run(settings);
    } catch (ModelUnavailableException.NotCached missing) {
      if (!settings.ranking().equalsIgnoreCase(DEFAULT)
          || !settings.model().encoder().equals(SpanWeights.BASE)) {
        throw missing;
      }
      try {
        T done = task.run(settings.withRanking(DEFAULT_1));
        LOG.warn(
            "The cache lacks the models of default-2, so default-1 is used, for English and French only. To get them, run \"promptrank model fetch --ranking default\" without --offline.");
        return done;
      } catch (ModelUnavailableException.NotCached alsoMissing) {
        throw missing;
      }
    }
  }

  static Ranking load(PipelineSettings settings, Models models) throws IOException {
    if (settings.ranking().equalsIgnoreCase(PAPER)) {
      return new TaggerRankings(settings, models).paper();
    }
    Weights own = fileOf(settings);
    if (own == null && !ShippedWeights.existFor(models.name())) {
      // A model that cannot be run is refused first.
      models.model();
      LOG.warn(
          "The default ranking has no weights for {}, so the paper's ranking is used. promptrank fit makes weights.",
          models.name());
      return new TaggerRankings(settings, models).paper();
    }
    if (!settings.paper().equals(PaperSettings.PUBLISHED)) {
      LOG.warn("Alpha, gamma and the templates have no effect without --ranking paper.");
    }
    // Every file has weights that need no language model.
    if (own != null
        && own.method() != Method.SPANS
        && !models.name().equals(own.model())
        && !models.name().equals(Weights.NO_MODEL)) {
      throw new IOException(
          "%s was fitted with the model %s, not %s. Set --model, or fit it again."
              .formatted(settings.ranking(), own.model(), models.name()));
    }
    Method method = methodOf(settings);
    String name = own == null ? method.ranking() : "fitted-" + own.checksum();
    return method == Method.TAGGER
        ? new TaggerRankings(settings, models).fitted(name, own)
        : new SpanRankings(settings, models).fitted(name, method, own);
  }
}
