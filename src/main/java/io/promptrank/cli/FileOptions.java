package io.promptrank.cli;

import io.promptrank.codec.CsvLayout;
import io.promptrank.codec.DocumentReader;
import io.promptrank.codec.InputFormat;
import io.promptrank.codec.InputSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of a command that reads documents from files. */
final class FileOptions {
  static final String KINDS =
      "Text, Markdown, HTML, JSON or CSV files, folders of them, or - for standard input.";

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Mixin InputOptions input = new InputOptions();

  @Option(
      names = "--delimiter",
      paramLabel = "SIGN",
      description = "What parts the cells of CSV, or tab. Default: what the header has.")
  @Nullable String delimiter;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      description =
          "The line of CSV with the columns' names. Default: the first that is not blank.")
  @Nullable Integer headerLine;

  @Option(names = "--no-quotes", description = "In CSV, a quotation mark is a sign like any other.")
  boolean noQuotes;

  InputSettings settings() {
    if (input.format == InputFormat.AVRO) {
      throw new ParameterException(
          command.commandLine(),
          "Avro is read from topics only. Turn a file into JSON Lines first");
    }
    return input.settings(
        Usage.checked(command, () -> new CsvLayout(sign(), headerLine, !noQuotes)));
  }

  private @Nullable Character sign() {
    if (delimiter == null) {
      return null;
    }
    String sign = delimiter.matches("(?i)tab|\\\\t") ? "\t" : delimiter;
    if (sign.length() != 1 || sign.matches("[\"\\r\\n]")) {
      throw new IllegalArgumentException("--delimiter takes tab, or one sign that is no quote");
    }
    return sign.charAt(0);
  }

  /** Fails at once if a file is missing, so call it before anything slow. */
  DocumentReader open(List<Path> files, Terminal terminal) throws IOException {
    return DocumentReader.open(files, terminal.in(), settings(), ResultOptions.markupOf(command));
  }
}
