package io.promptrank.extract;

import io.promptrank.document.Options;
import io.promptrank.extract.rank.PaperSettings;
import java.io.File;

/** All that a {@link Pipeline} is made from. The extractor's builder documents each. */
public record PipelineSettings(
    ModelSettings model,
    String ranking,
    PaperSettings paper,
    Budgets budgets,
    Options options,
    int threads) {
  public PipelineSettings {
    requireRanking(ranking);
    requireThreads(threads);
  }

  /** The defaults for all but the model. */
  public static PipelineSettings of(ModelSettings model) {
    int cores = Runtime.getRuntime().availableProcessors();
    return new PipelineSettings(
        model, Rankings.DEFAULT, PaperSettings.PUBLISHED, Budgets.DEFAULT, Options.NONE, cores);
  }

  public static String requireRanking(String ranking) {
    if (!ranking.equalsIgnoreCase(Rankings.DEFAULT)
        && !ranking.equalsIgnoreCase(Rankings.PAPER)
        && !new File(ranking).isFile()) {
      throw new IllegalArgumentException(
          "There is no ranking " + ranking + ". Choose default, paper or a file of weights.");
    }
    return ranking;
  }

  public static int requireThreads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads is " + threads + "; it must be 1 or more");
    }
    return threads;
  }

  public PipelineSettings with(Budgets budgets, int threads) {
    return new PipelineSettings(model, ranking, paper, budgets, options, threads);
  }

  /** These settings, for the paper's ranking on a model. */
  public PipelineSettings forPaper(String name, PaperSettings paper) {
    ModelSettings other = new ModelSettings(name, model.hardware(), model.store());
    return new PipelineSettings(other, Rankings.PAPER, paper, budgets, options, threads);
  }
}
