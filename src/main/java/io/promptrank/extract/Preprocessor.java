package io.promptrank.extract;

import static java.util.Objects.requireNonNull;

import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Options;
import io.promptrank.extract.candidate.CompiledOptions;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.detect.Detected;
import io.promptrank.extract.language.detect.Languages;
import io.promptrank.extract.text.Cleaning;
import io.promptrank.extract.text.Prose;
import io.promptrank.model.runtime.WorkMetrics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Every stage before the ranking: options, markup, language and tags. Thread-safe. */
public final class Preprocessor {
  /** A document, ready to be ranked. */
  public record Input(
      Document document,
      int maxWords,
      Cleaning cleaning,
      CompiledOptions options,
      Detected detected,
      TaggedText text) {}

  private final Languages languages;
  private final Options options;
  private final WorkMetrics metrics;

  /** The language that the options name, or English. */
  private final Language usual;

  /** Each language has its own plurals and elisions, so it reads the phrase lists for itself. */
  private final Map<Language, CompiledOptions> compiled = new ConcurrentHashMap<>();

  Preprocessor(Languages languages, Options options, WorkMetrics metrics) {
    this.languages = languages;
    this.options = options;
    this.metrics = metrics;
    this.usual = usual(languages, options);
    optionsIn(usual);
  }

  static Language usual(Languages languages, Options options) {
    Language named = options.language().equals("auto") ? null : languages.of(options.language());
    return named != null ? named : requireNonNull(languages.of("en"));
  }

  /** For a document with no options of its own. */
  CompiledOptions options() {
    return optionsIn(usual);
  }

  Input read(Document document, int maxWords) {
    Detected detected = metrics.time(WorkMetrics.Stage.READ, () -> detect(document, maxWords));
    Language language = Objects.requireNonNullElse(languages.of(detected.language()), usual);
    CompiledOptions own =
        document.options().equals(Options.NONE)
            ? optionsIn(language)
            : optionsIn(language).with(document.options(), language);
    TaggedText text =
        metrics.time(
            WorkMetrics.Stage.TAG, () -> TaggedText.of(detected.readable(), language, own.stop()));
    return new Input(document, maxWords, cleaning(own.options()), own, detected, text);
  }

  private Detected detect(Document document, int maxWords) {
    Options own = optionsOf(document);
    Prose prose = Prose.read(document, own.markup(), maxWords, cleaning(own)).withoutAsides();
    String given = own.language();
    if (given.equals("auto")) {
      return languages.detect(prose);
    }
    return languages.of(given) != null
        ? new Detected(given, prose, false)
        : new Detected(given, prose.keeping(List.of()), true);
  }

  private Cleaning cleaning(Options own) {
    Language english = requireNonNull(languages.of("en"));
    return new Cleaning(own.cleaning(), word -> english.commonness(word) > 0);
  }

  private Options optionsOf(Document document) {
    try {
      return document.options().orElse(options);
    } catch (IllegalArgumentException e) {
      throw new InvalidDocumentException("invalid_option", String.valueOf(e.getMessage()));
    }
  }

  private CompiledOptions optionsIn(Language language) {
    return compiled.computeIfAbsent(language, own -> CompiledOptions.of(options, own));
  }
}
