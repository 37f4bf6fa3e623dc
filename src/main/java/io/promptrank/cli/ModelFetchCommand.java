package io.promptrank.cli;

import io.promptrank.KeyphraseExtractor;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "fetch",
    description = {
      "Download and prepare a model, for use with --offline later.",
      "HF_ENDPOINT names a mirror of the Hugging Face hub, and HF_TOKEN opens private models."
    },
    footer = {
      "  promptrank model fetch",
      "  promptrank model fetch --model google-t5/t5-small --cache-dir models"
    })
final class ModelFetchCommand implements Callable<Integer> {
  @Mixin ModelOptions model = new ModelOptions();

  private final Terminal terminal;

  ModelFetchCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    // Loading it proves that the cache has all that a later run needs.
    try (KeyphraseExtractor extractor = model.load(KeyphraseExtractor.builder(), terminal)) {
      terminal.print(extractor.provenance().model() + " is ready.");
    }
    return ExitCode.OK;
  }
}
