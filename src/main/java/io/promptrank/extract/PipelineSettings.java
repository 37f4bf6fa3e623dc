package io.promptrank.extract;

import io.promptrank.concept.ConceptSettings;
import io.promptrank.document.Options;
import io.promptrank.extract.rank.PaperSettings;
import io.promptrank.extract.rank.Weights;
import io.promptrank.model.graph.Architecture;
import io.promptrank.model.store.ModelFiles;
import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** All that a {@link Pipeline} is made from. The extractor's builder documents each. */
public record PipelineSettings(
    ModelSettings model,
    String ranking,
    PaperSettings paper,
    Budgets budgets,
    Options options,
    int threads,
    @Nullable ConceptSettings concepts) {
  /** Without a taxonomy. */
  public PipelineSettings(
      ModelSettings model,
      String ranking,
      PaperSettings paper,
      Budgets budgets,
      Options options,
      int threads) {
    this(model, ranking, paper, budgets, options, threads, null);
  }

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
    if (!Rankings.isName(ranking) && !new File(ranking).isFile()) {
      throw new IllegalArgumentException(
          "There is no ranking "
              + ranking
              + ". Choose default, spans, default-1, paper or a file of weights.");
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
    return new PipelineSettings(model, ranking, paper, budgets, options, threads, concepts);
  }

  public PipelineSettings with(@Nullable ConceptSettings concepts) {
    return new PipelineSettings(model, ranking, paper, budgets, options, threads, concepts);
  }

  public PipelineSettings withRanking(String ranking) {
    return new PipelineSettings(model, ranking, paper, budgets, options, threads, concepts);
  }

  /**
   * Fails if the language model cannot be found or run, without fetching its weights.
   *
   * @return the name that a file of weights gives it
   */
  public String checkModel() throws IOException {
    String name = Rankings.modelOf(this);
    if (name.equalsIgnoreCase(Weights.NO_MODEL)) {
      return Weights.NO_MODEL;
    }
    ModelFiles files = model.store().open(name);
    Architecture.of(files);
    return files.name();
  }

  /** These settings, for the paper's ranking on a model. */
  public PipelineSettings forPaper(String name, PaperSettings paper) {
    ModelSettings other = new ModelSettings(name, model.hardware(), model.store());
    return new PipelineSettings(other, Rankings.PAPER, paper, budgets, options, threads);
  }
}
