package io.promptrank.cli;

import io.promptrank.document.Options;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which phrases to return. A document may set each for itself. */
final class ResultOptions {
  @Option(
      names = "--top-k",
      paramLabel = "N",
      description = "The most phrases for a document, up to 200. Default: 10.")
  @Nullable Integer topK;

  @Option(names = "--min-score", paramLabel = "X", description = "The lowest score to return.")
  @Nullable Double minScore;

  @Option(
      names = "--min-words",
      paramLabel = "N",
      description = "The fewest words in a phrase. Default: 1.")
  @Nullable Integer minWords;

  @Option(names = "--max-words", paramLabel = "N", description = "The most words in a phrase.")
  @Nullable Integer maxWords;

  Options options() {
    Options options = Options.NONE;
    options = topK == null ? options : options.withTopK(topK);
    options = minScore == null ? options : options.withMinScore(minScore);
    options = minWords == null ? options : options.withMinWords(minWords);
    return maxWords == null ? options : options.withMaxWords(maxWords);
  }
}
