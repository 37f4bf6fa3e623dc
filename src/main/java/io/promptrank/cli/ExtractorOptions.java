package io.promptrank.cli;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.Options;
import io.promptrank.model.Ledger;
import io.promptrank.rank.Settings;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** All the options of a command that extracts. */
final class ExtractorOptions {
  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Mixin ResultOptions result = new ResultOptions();
  @Mixin MethodOptions method = new MethodOptions();
  @Mixin ModelOptions model = new ModelOptions();
  @Mixin WorkOptions work = new WorkOptions();

  private final KeyphraseExtractor.Builder builder = KeyphraseExtractor.builder();

  /** Where the extractor that {@link #open} gives will add up its time. */
  Ledger ledger() {
    return builder.settings().ledger();
  }

  /**
   * Checks the options, then loads the model, which may take a download.
   *
   * @throws ParameterException for a value out of range
   * @throws IOException if the model cannot be had
   */
  KeyphraseExtractor open(Terminal terminal) throws IOException {
    return model.load(builder(Options.NONE), terminal);
  }

  /** For a command that opens the pipeline itself. {@code defaults} fill what the user left out. */
  Settings settings(Options defaults, ModelProgress progress) throws IOException {
    return model.applyTo(builder(defaults), progress).settings();
  }

  private KeyphraseExtractor.Builder builder(Options defaults) {
    try {
      method.applyTo(builder);
      work.applyTo(builder);
      return builder.options(result.options().orElse(defaults));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), e.getMessage(), e);
    }
  }
}
