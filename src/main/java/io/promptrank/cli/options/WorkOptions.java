package io.promptrank.cli.options;

import io.promptrank.extract.Budgets;
import picocli.CommandLine.Option;

/** The options that bound the work on documents. */
public final class WorkOptions {
  @Option(names = "--max-document-words", paramLabel = "N")
  int maxDocumentWords = Budgets.DEFAULT.words();

  @Option(names = "--max-windows", paramLabel = "N")
  int maxWindows = Budgets.DEFAULT.windows();

  @Option(names = "--threads", paramLabel = "N")
  public int threads = Runtime.getRuntime().availableProcessors();

  public Budgets budgets() {
    return new Budgets(maxDocumentWords, maxWindows);
  }
}
