package io.promptrank.cli.options;

import static java.util.Objects.requireNonNull;

import io.promptrank.concept.file.TaxonomyFile;
import io.promptrank.document.Kind;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import io.promptrank.record.input.LanguageCodes;
import io.promptrank.record.input.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The options that say which phrases to return. A document may set each for itself. */
public final class ResultOptions {
  private static final Logger LOG = LoggerFactory.getLogger(ResultOptions.class);
  private static final String MARKUP = "--markup";
  // Options names a value as a record does, and opens its message with one.
  private static final Pattern RECORD_NAME = Pattern.compile("^[a-z_]+|[a-z]+_[a-z]+");

  @Option(names = "--top-k", paramLabel = "N")
  public @Nullable Integer topK;

  @Option(names = "--min-score", paramLabel = "X")
  @Nullable Double minScore;

  @Option(names = "--min-words", paramLabel = "N")
  @Nullable Integer minWords;

  @Option(names = "--max-words", paramLabel = "N")
  @Nullable Integer maxWords;

  @Option(names = "--stop-phrases", paramLabel = "FILE")
  @Nullable Path stopPhrases;

  @Option(names = "--boost-phrases", paramLabel = "FILE")
  @Nullable Path boostPhrases;

  @Option(names = "--vocabulary", paramLabel = "FILE")
  @Nullable Path vocabulary;

  @Option(names = "--language", paramLabel = "CODE")
  @Nullable String language;

  @Option(names = MARKUP, paramLabel = "KIND")
  @Nullable Markup markup;

  @Option(names = "--kinds", paramLabel = "KIND", split = "\\s*,\\s*", splitSynopsisLabel = ",")
  List<Kind> kinds = new ArrayList<>();

  @Option(names = "--no-cleaning")
  boolean uncleaned;

  @Option(names = "--top-concepts", paramLabel = "N")
  @Nullable Integer topConcepts;

  @Option(names = "--min-concept-score", paramLabel = "X")
  @Nullable Double minConceptScore;

  /** What a command was given, which may be a command without these options. */
  public static Markup markupOf(CommandSpec command) {
    OptionSpec option = command.findOption(MARKUP);
    return option != null && option.<Object>getValue() instanceof Markup given
        ? given
        : Markup.AUTO;
  }

  /**
   * The options, with the phrases that their files hold.
   *
   * @throws IllegalArgumentException with a message that names the flag
   */
  public Options options() {
    Options options = singleValues();
    if (stopPhrases != null) {
      options = options.withStopPhrases(phrases("--stop-phrases", stopPhrases));
    }
    if (boostPhrases != null) {
      options = options.withBoostPhrases(phrases("--boost-phrases", boostPhrases));
    }
    if (vocabulary != null) {
      options = options.withVocabulary(phrases("--vocabulary", vocabulary));
      if (options.vocabulary().isEmpty()) {
        throw new IllegalArgumentException(
            "--vocabulary " + vocabulary + ": the file has no phrases, so nothing could be ranked");
      } else if (Failable.get(() -> TaxonomyFile.isOne(requireNonNull(vocabulary)))) {
        // A list may have commas in it, and has been taken before.
        LOG.warn(
            "--vocabulary {} looks like a table or like SKOS, and each whole line is taken for a phrase. For ids, labels and synonyms, use --taxonomy.",
            vocabulary);
      }
    }
    return options;
  }

  private Options singleValues() {
    try {
      Options options = Options.NONE;
      options = topK == null ? options : options.withTopK(topK);
      options = minScore == null ? options : options.withMinScore(minScore);
      options = topConcepts == null ? options : options.withTopConcepts(topConcepts);
      options = minConceptScore == null ? options : options.withMinConceptScore(minConceptScore);
      options = minWords == null ? options : options.withMinWords(minWords);
      options = maxWords == null ? options : options.withMaxWords(maxWords);
      options = language == null ? options : options.withLanguage(LanguageCodes.of(language));
      options = kinds.isEmpty() ? options : options.withKinds(kinds);
      options = uncleaned ? options.withCleaning(false) : options;
      return markup == null ? options : options.withMarkup(markup);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          RECORD_NAME
              .matcher(String.valueOf(e.getMessage()))
              .replaceAll(name -> "--" + name.group().replace('_', '-')),
          e);
    }
  }

  private static List<String> phrases(String flag, Path file) {
    try {
      return TextFile.phrases(file);
    } catch (IOException e) {
      throw new IllegalArgumentException(flag + " " + e.getMessage(), e);
    }
  }
}
