package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.checked;
import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.cli.console.Terminal;
import io.promptrank.record.file.DocumentReader;
import io.promptrank.record.input.CsvLayout;
import io.promptrank.record.input.InputFormat;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of a command that reads documents from files. */
public final class FileOptions {
  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Mixin InputOptions input = new InputOptions();

  @Option(names = "--delimiter", paramLabel = "SIGN")
  @Nullable String delimiter;

  @Option(names = "--header-line", paramLabel = "N")
  @Nullable Integer headerLine;

  @Option(names = "--no-quotes")
  boolean noQuotes;

  public InputSettings settings() {
    refuseIf(
        input.format == InputFormat.AVRO,
        "Avro is read from topics only. Turn a file into JSON Lines first");
    return input.settings(checked(() -> new CsvLayout(sign(), headerLine, !noQuotes)));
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
  public DocumentReader open(List<Path> files, Terminal terminal) throws IOException {
    return new DocumentReader(files, terminal.in(), settings(), ResultOptions.markupOf(command));
  }
}
