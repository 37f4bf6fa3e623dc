package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.positive;

import io.promptrank.cli.console.Terminal;
import io.promptrank.lab.labels.LabelledData;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** All the options of a command that reads labelled documents. */
public final class LabelOptions {
  @Mixin LabelsOption labels = new LabelsOption();

  @Option(names = "--limit", paramLabel = "N")
  long limit = Long.MAX_VALUE;

  @Mixin FileOptions input = new FileOptions();

  public LabelledData data(List<Path> paths, Terminal terminal) {
    LabelledData.Opener opener = path -> input.open(List.of(path), terminal);
    return new LabelledData(paths, opener, labels.field(), positive("--limit", limit));
  }
}
