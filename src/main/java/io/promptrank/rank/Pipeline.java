package io.promptrank.rank;

import io.promptrank.candidate.TaggedText;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.Extraction.Provenance;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Options;
import io.promptrank.document.Warning;
import io.promptrank.language.Language;
import io.promptrank.model.ModelFiles;
import io.promptrank.model.ModelStore;
import io.promptrank.model.T5;
import io.promptrank.model.Tokenizer;
import io.promptrank.score.Memo;
import io.promptrank.score.PhraseScorer;
import io.promptrank.score.ScoreCache;
import io.promptrank.text.Prose;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;

/** Every stage from a document to its keyphrases. Thread-safe. */
public final class Pipeline implements AutoCloseable {
  private final Settings settings;
  private final Loader loaded;
  private final String model;
  private final Language language;
  private final Ranking ranking;

  private Pipeline(Settings settings, boolean remember, Loader loader) throws IOException {
    this.settings = settings;
    this.loaded = loader;
    ModelStore store = new ModelStore(settings.cacheDir(), settings.offline(), settings.progress());
    ModelFiles files = store.open(settings.model());
    Loader.Pending<Language> english = loader.start(Language::english);
    T5 t5 = loader.load(() -> T5.load(files, settings.int8(), settings.progress()));
    Memo memo = remember ? ScoreCache.of(files, t5.variant()) : Memo.NONE;
    Tokenizer tokenizer = loader.load(() -> new Tokenizer(files));
    this.model = files.label();
    this.language = english.get();
    this.ranking =
        new PaperRanking(
            new PhraseScorer(t5, tokenizer, settings.paper().prompt(), memo), settings.paper());
  }

  /** Fetches, prepares and loads the models. */
  public static Pipeline open(Settings settings) throws IOException {
    return open(settings, false);
  }

  /** As {@link #open}, and keeps the models' scores in the cache, for the next experiment. */
  public static Pipeline openRemembering(Settings settings) throws IOException {
    return open(settings, true);
  }

  private static Pipeline open(Settings settings, boolean remember) throws IOException {
    Loader loader = new Loader();
    try {
      return new Pipeline(settings, remember, loader);
    } catch (IOException | RuntimeException e) {
      loader.close();
      throw e;
    }
  }

  public Extraction extract(Document document) {
    Options options = optionsOf(document);
    TaggedText text = read(document, options);
    Prose prose = text.prose();
    Ranking.Ranked ranked = ranking.rank(text, options);
    return new Extraction(
        ranked.keyphrases().stream().filter(k -> k.score() >= options.minScore()).toList(),
        language.code(),
        prose.truncated() || ranked.truncated() ? List.of(Warning.TRUNCATED) : List.of(),
        provenance(options));
  }

  /** What {@link #extract} chooses from, and its choice. */
  public Inspection inspect(Document document) {
    Options options = optionsOf(document);
    Ranking.Ranked ranked = ranking.rank(read(document, options), options);
    return new Inspection(
        ranked.keyphrases().stream()
            .filter(k -> k.score() >= options.minScore())
            .map(k -> new Inspection.Scored(k.text(), k.score()))
            .toList(),
        ranked.candidates().stream().map(c -> c.text().spelling(c.typical())).toList());
  }

  /** Ranks candidates from another tagger, in place of ours. */
  public Inspection inspect(Document document, List<GivenCandidate> given) {
    Options options = optionsOf(document);
    return new Inspection(
        ranking.rankGiven(read(document, options), given, options),
        given.stream().map(GivenCandidate::phrase).distinct().toList());
  }

  private TaggedText read(Document document, Options options) {
    Prose prose = Prose.read(document, options.markup(), ranking.maxWords());
    return TaggedText.of(prose, language, new io.promptrank.candidate.PhraseList(List.of(), language));
  }

  public Provenance provenance(Options options) {
    CRC32C hash = new CRC32C();
    List<Object> all = List.of(model, settings.int8(), ranking.name(), ranking.settings(), options);
    hash.update(all.toString().getBytes(StandardCharsets.UTF_8));
    return new Provenance(model, ranking.name(), HexFormat.of().toHexDigits((int) hash.getValue()));
  }

  private Options optionsOf(Document document) {
    try {
      return document.options().orElse(settings.options());
    } catch (IllegalArgumentException e) {
      throw new InvalidDocumentException("invalid_option", String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void close() {
    loaded.close();
  }
}
