package io.promptrank.cli;

import io.promptrank.KeyphraseExtractor;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that bound the work on documents. */
final class WorkOptions {
  @Option(
      names = "--max-document-words",
      paramLabel = "N",
      description = "The most words to read of a document. Default: 50000.")
  @Nullable Integer maxDocumentWords;

  @Option(
      names = "--max-windows",
      paramLabel = "N",
      description = "The most parts of a long document that the model reads. Default: 4.")
  @Nullable Integer maxWindows;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "The cores to use in all. Default: every core.")
  @Nullable Integer threads;

  KeyphraseExtractor.Builder applyTo(KeyphraseExtractor.Builder builder) {
    Optional.ofNullable(maxDocumentWords).ifPresent(builder::maxDocumentWords);
    Optional.ofNullable(maxWindows).ifPresent(builder::maxWindows);
    Optional.ofNullable(threads).ifPresent(builder::threads);
    return builder;
  }
}
