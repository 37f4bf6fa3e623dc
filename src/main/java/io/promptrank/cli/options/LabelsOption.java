package io.promptrank.cli.options;

import io.promptrank.lab.labels.LabelsField;
import picocli.CommandLine.Option;

/** The option that names the field with a document's labels. */
public final class LabelsOption {
  @Option(names = "--labels-field", paramLabel = "PATH")
  String path = "keyphrases";

  public LabelsField field() {
    return new LabelsField(path);
  }
}
