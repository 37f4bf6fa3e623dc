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
import io.promptrank.score.PhraseScorer;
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

  private Pipeline(Settings settings, Loader loader) throws IOException {
    this.settings = settings;
    this.loaded = loader;
    ModelStore store = new ModelStore(settings.cacheDir(), settings.offline(), settings.progress());
    ModelFiles files = store.open(settings.model());
    Loader.Pending<Language> english = loader.start(Language::english);
    T5 t5 = loader.load(() -> T5.load(files, settings.int8(), settings.progress()));
    Tokenizer tokenizer = loader.load(() -> new Tokenizer(files));
    this.model = files.label();
    this.language = english.get();
    this.ranking =
        new PaperRanking(
            new PhraseScorer(t5, tokenizer, settings.paper().prompt()), settings.paper());
  }

  /** Fetches, prepares and loads the models. */
  public static Pipeline open(Settings settings) throws IOException {
    Loader loader = new Loader();
    try {
      return new Pipeline(settings, loader);
    } catch (IOException | RuntimeException e) {
      loader.close();
      throw e;
    }
  }

  public Extraction extract(Document document) {
    Options options = optionsOf(document);
    Prose prose = Prose.read(document, ranking.maxWords());
    Ranking.Ranked ranked = ranking.rank(new TaggedText(prose, language.tag(prose)), options);
    return new Extraction(
        ranked.keyphrases().stream().filter(k -> k.score() >= options.minScore()).toList(),
        language.code(),
        prose.truncated() || ranked.truncated() ? List.of(Warning.TRUNCATED) : List.of(),
        provenance(options));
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
