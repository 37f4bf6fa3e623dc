package io.promptrank.cli.options;

import io.promptrank.lab.labels.LabelsField;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names the field with a document's labels. */
public final class LabelsOption {
  @Option(names = "--labels-field", paramLabel = "PATH")
  @Nullable String path;

  public LabelsField field() {
    return field("keyphrases");
  }

  LabelsField field(String usual) {
    return new LabelsField(path == null ? usual : path);
  }
}
