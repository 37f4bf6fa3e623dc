package io.promptrank.extract;

import io.promptrank.extract.language.Grammar;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.score.ModelScorer;
import io.promptrank.extract.score.query.BlankQuery;
import io.promptrank.extract.score.query.DecoderBudget;
import io.promptrank.extract.score.query.Memo;
import io.promptrank.extract.score.query.Prompt;
import io.promptrank.extract.score.query.PromptQuery;
import io.promptrank.extract.score.query.ScoreCache;
import io.promptrank.extract.score.query.SimilarityQuery;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.runtime.Embedder;
import io.promptrank.model.runtime.LanguageModel;
import io.promptrank.model.runtime.Tokenizer;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.ModelStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads each neural model when a ranking first asks for it, and frees them all. For one thread. */
public final class Models implements AutoCloseable {
  record Loaded(LanguageModel model, Tokenizer tokenizer, Memo memo) {}

  private final PipelineSettings settings;
  private final WorkMetrics metrics;
  private final boolean remember;
  private final Engine engine;
  private final ModelStore store;
  private final @Nullable ModelFiles files;
  private final List<Runnable> closers = new ArrayList<>();
  private @Nullable Loaded loaded;
  private @Nullable SimilarityQuery similarities;

  /** With {@code remember}, the models' answers are kept in the cache. */
  Models(PipelineSettings settings, WorkMetrics metrics, boolean remember) throws IOException {
    ModelSettings model = settings.model();
    this.settings = settings;
    this.metrics = metrics;
    this.remember = remember;
    // Before any download, so that a missing GPU is reported at once.
    this.engine = model.isNone() ? model.hardware().onCpu() : model.hardware().choose();
    this.store = model.store();
    this.files = model.isNone() ? null : store.open(model.name());
  }

  /** The name and the revision. */
  String label() {
    return files == null ? Weights.NO_MODEL : files.label();
  }

  Engine engine() {
    return engine;
  }

  /** The name that a file of weights gives the language model. */
  String name() {
    return files == null ? Weights.NO_MODEL : files.name();
  }

  PromptQuery query(Prompt prompt) throws IOException {
    Loaded own = model();
    return new PromptQuery(own.model(), own.tokenizer(), prompt, own.memo());
  }

  /** It needs a model. */
  public ModelScorer scorer(Grammar grammar) throws IOException {
    Loaded own = model();
    Grammar.Prompts prompts = grammar.prompts();
    return new ModelScorer(
        new BlankQuery(
            own.model(), own.tokenizer(), prompts.label(), prompts.heading(), own.memo()),
        grammar.suitsSentenceModel() ? similarities() : null,
        settings.budgets().windows());
  }

  /** Loads it the first time. Every language shares it. */
  Loaded model() throws IOException {
    ModelFiles of = files;
    if (of == null) {
      throw new IOException("The paper's ranking needs a model. Leave out --model none.");
    }
    if (loaded == null) {
      LanguageModel model = LanguageModel.load(of, engine, store.progress(), metrics);
      closers.add(model::close);
      Tokenizer tokenizer = tokenizer(of);
      if (tokenizer.size() > model.vocabulary()) {
        throw new IOException(
            "%s has %d tokens, and its tokenizer.json has %d. Take both from one model."
                .formatted(of.label(), model.vocabulary(), tokenizer.size()));
      }
      loaded = new Loaded(model, tokenizer, memo(of, model.variant()));
    }
    return loaded;
  }

  private SimilarityQuery similarities() throws IOException {
    if (similarities == null) {
      ModelFiles sentence = store.open(Embedder.MODEL);
      Embedder embedder = new Embedder(sentence, metrics);
      closers.add(embedder::close);
      similarities = new SimilarityQuery(embedder, tokenizer(sentence), memo(sentence, "cosines"));
    }
    return similarities;
  }

  /** What the models that were loaded may take for one document. */
  Duration longestTime(int windows) {
    return loaded == null
        ? Duration.ZERO
        : loaded.model().longestTime(windows, DecoderBudget.MAX_TOKENS);
  }

  private Tokenizer tokenizer(ModelFiles of) throws IOException {
    Tokenizer tokenizer = new Tokenizer(of);
    closers.add(tokenizer::close);
    return tokenizer;
  }

  private Memo memo(ModelFiles of, String variant) throws IOException {
    return remember ? ScoreCache.of(of, variant) : Memo.NONE;
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
    closers.clear();
  }
}
