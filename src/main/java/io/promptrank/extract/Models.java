package io.promptrank.extract;

import io.promptrank.concept.ConceptFinder;
import io.promptrank.concept.ConceptSettings;
import io.promptrank.concept.ConceptTagger;
import io.promptrank.concept.ConceptWeights;
import io.promptrank.concept.Meanings;
import io.promptrank.concept.Taxonomy;
import io.promptrank.extract.language.Grammar;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.score.query.BlankQuery;
import io.promptrank.extract.score.query.DecoderBudget;
import io.promptrank.extract.score.query.Memo;
import io.promptrank.extract.score.query.Prompt;
import io.promptrank.extract.score.query.PromptQuery;
import io.promptrank.extract.score.query.ScoreCache;
import io.promptrank.extract.score.query.SimilarityQuery;
import io.promptrank.extract.span.SpanReader;
import io.promptrank.model.graph.Architecture;
import io.promptrank.model.graph.BertConfig;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.runtime.Embedder;
import io.promptrank.model.runtime.LanguageModel;
import io.promptrank.model.runtime.SentenceModel;
import io.promptrank.model.runtime.SpanModel;
import io.promptrank.model.runtime.Tokenizer;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.ModelStore;
import io.promptrank.model.store.ModelUnavailableException;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jspecify.annotations.Nullable;

/** Loads each neural model when a ranking first asks for it, and frees them all. For one thread. */
public final class Models implements AutoCloseable {
  record Loaded(LanguageModel model, Tokenizer tokenizer, Memo memo) {}

  private final PipelineSettings settings;
  private final WorkMetrics metrics;
  private final Cores cores;
  private final boolean remember;
  private @Nullable Engine engine;
  private final ModelStore store;
  private final @Nullable ModelFiles files;
  private final List<Runnable> closers = new ArrayList<>();
  private final List<FailableRunnable<IOException>> loading = new ArrayList<>();
  private @Nullable Loaded loaded;
  private @Nullable SimilarityQuery similarities;
  private @Nullable SpanReader spans;
  private @Nullable Tokenizer subwords;
  private Duration tagging = Duration.ZERO;
  private String encoder = Weights.NO_MODEL;

  /** With {@code remember}, the models' answers are kept in the cache. */
  Models(PipelineSettings settings, WorkMetrics metrics, boolean remember) throws IOException {
    this.settings = settings;
    this.metrics = metrics;
    this.cores = new Cores(settings.threads(), metrics);
    this.remember = remember;
    this.store = settings.model().store();
    String name = Rankings.modelOf(settings);
    this.files = name.equalsIgnoreCase(Weights.NO_MODEL) ? null : open(name);
  }

  private ModelFiles open(String name) throws IOException {
    // Before any download, so that a missing GPU is reported at once.
    if (engine == null) {
      engine = settings.model().hardware().choose();
    }
    return store.open(name);
  }

  /** The name and the revision of the language model, or else of the span model's encoder. */
  String label() {
    return files == null ? encoder : files.label();
  }

  List<String> labels() {
    return spans == null || files == null ? List.of(label()) : List.of(encoder, label());
  }

  Cores cores() {
    return cores;
  }

  Engine engine() {
    return engine == null ? settings.model().hardware().onCpu() : engine;
  }

  boolean hasLanguageModel() {
    return files != null;
  }

  /** The name that a file of weights gives the language model. */
  String name() {
    return files == null ? Weights.NO_MODEL : files.name();
  }

  PromptQuery query(Prompt prompt) throws IOException {
    Loaded own = model();
    return new PromptQuery(own.model(), own.tokenizer(), prompt, own.memo());
  }

  BlankQuery blanks(Grammar grammar) throws IOException {
    Loaded own = model();
    Grammar.Prompts prompts = grammar.prompts();
    return new BlankQuery(
        own.model(), own.tokenizer(), prompts.label(), prompts.heading(), own.memo());
  }

  /** It uses the sentence model if the ranking has loaded any model, so ask for it last. */
  ConceptTagger concepts(ConceptSettings given) throws IOException {
    ConceptWeights fitted = given.fitted();
    boolean byMeaning = fitted != null ? fitted.byMeaning() : files != null || spans != null;
    ConceptWeights weights =
        fitted != null ? fitted : ConceptWeights.shipped(byMeaning, given.taxonomy());
    return new ConceptTagger(
        new ConceptFinder(given.taxonomy(), byMeaning ? meanings(given.taxonomy()) : null),
        weights);
  }

  private Meanings meanings(Taxonomy taxonomy) throws IOException {
    ModelFiles of = store.open(SpanWeights.BASE);
    // Whatever --encoder says: the weights were fitted to this model's cosines.
    Tokenizer own =
        subwords != null && settings.model().encoder().equals(SpanWeights.BASE)
            ? subwords
            : kept(Tokenizer.multilingual(of), of, Integer.MAX_VALUE);
    SentenceModel model =
        new SentenceModel(
            SentenceModel.Kind.MULTILINGUAL,
            of,
            engine() == Engine.CUDA ? Engine.CUDA : Engine.INT8,
            own,
            cores,
            metrics);
    closers.add(model::close);
    tagging = model.longestTime();
    own.await();
    model.await();
    Meanings meanings = new Meanings(taxonomy, model, of, store.progress());
    closers.add(meanings::close);
    return meanings;
  }

  SpanReader spans() throws IOException {
    try {
      ModelFiles of = open(settings.model().encoder());
      SpanModel model = new SpanModel(of, engine(), store.progress(), cores, metrics);
      closers.add(model::close);
      loading.add(model::await);
      subwords = kept(Tokenizer.multilingual(of), of, BertConfig.of(of).vocabulary());
      encoder = of.label();
      spans = new SpanReader(model, subwords, settings.budgets().windows());
      return spans;
    } catch (ModelUnavailableException e) {
      throw e.forOption("--encoder");
    }
  }

  /** Loads it the first time. Every language shares it. */
  Loaded model() throws IOException {
    ModelFiles of = files;
    if (of == null) {
      throw new IOException("The paper's ranking needs a model. Leave out --model none.");
    }
    if (loaded == null) {
      Tokenizer tokenizer = tokenizer(of, Architecture.of(of).size().vocabulary());
      LanguageModel model = LanguageModel.load(of, engine(), store.progress(), cores, metrics);
      closers.add(model::close);
      loading.add(model::await);
      tokenizer.await();
      loaded = new Loaded(model, tokenizer, memo(of, model.variant()));
    }
    return loaded;
  }

  /** The English sentence model. */
  SimilarityQuery similarities() throws IOException {
    ModelFiles of = store.open(SentenceModel.Kind.ENGLISH.repository());
    Tokenizer own = tokenizer(of, Integer.MAX_VALUE);
    var model = new SentenceModel(SentenceModel.Kind.ENGLISH, of, engine(), own, cores, metrics);
    closers.add(model::close);
    loading.add(model::await);
    return new SimilarityQuery(model::embedTokens, own, memo(of, "cosines-" + model.variant()));
  }

  /** The same, with the files and the numbers that {@code default-1} was released with. */
  SimilarityQuery releasedSimilarities() throws IOException {
    if (similarities == null) {
      ModelFiles sentence = store.open(Embedder.MODEL);
      Embedder embedder = new Embedder(sentence, metrics);
      closers.add(embedder::close);
      similarities =
          new SimilarityQuery(
              embedder::embed, tokenizer(sentence, Integer.MAX_VALUE), memo(sentence, "cosines"));
    }
    return similarities;
  }

  /** Waits for what is loading on other threads. */
  void await() throws IOException {
    for (FailableRunnable<IOException> each : loading) {
      each.run();
    }
  }

  /** What the models that were loaded may take for one document. */
  Duration longestTime(int windows) {
    Duration reading =
        spans == null ? tagging : tagging.plus(spans.model().longestTime(spans.maxWindows()));
    // Beside the span model, it reads the opening alone.
    return loaded == null
        ? reading
        : reading.plus(
            loaded.model().longestTime(spans == null ? windows : 1, DecoderBudget.MAX_TOKENS));
  }

  private Tokenizer tokenizer(ModelFiles of, int vocabulary) throws IOException {
    return kept(new Tokenizer(of), of, vocabulary);
  }

  private Tokenizer kept(Tokenizer tokenizer, ModelFiles of, int vocabulary) throws IOException {
    closers.add(tokenizer::close);
    loading.add(tokenizer::await);
    if (tokenizer.size() > vocabulary) {
      throw new IOException(
          "%s has %d tokens, and its tokenizer.json has %d. Take both from one model."
              .formatted(of.label(), vocabulary, tokenizer.size()));
    }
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
