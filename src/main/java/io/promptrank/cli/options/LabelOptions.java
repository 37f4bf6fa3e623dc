package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.positive;

import io.promptrank.cli.console.Terminal;
import io.promptrank.lab.labels.LabelledData;
import io.promptrank.lab.labels.LabelsField;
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
    return data(paths, terminal, labels.field());
  }

  /** Whose labels are concepts of a taxonomy. */
  public LabelledData tagged(List<Path> paths, Terminal terminal) {
    return data(paths, terminal, labels.field("concepts"));
  }

  private LabelledData data(List<Path> paths, Terminal terminal, LabelsField field) {
    LabelledData.Opener opener = path -> input.open(List.of(path), terminal);
    return new LabelledData(paths, opener, field, positive("--limit", limit));
  }
}
