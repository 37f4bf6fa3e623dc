package io.promptrank.cli;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.KeyphraseExtractor.Device;
import io.promptrank.KeyphraseExtractor.Precision;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say which model to use, and where it is kept. */
final class ModelOptions {
  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "A hub name, name@revision, a folder or none. Default: google-t5/t5-base.")
  @Nullable String model;

  @Option(
      names = "--device",
      paramLabel = "KIND",
      description = "auto, cpu or cuda. Default: auto, which is a GPU if one can be used.")
  Device device = Device.AUTO;

  @Option(
      names = "--precision",
      paramLabel = "KIND",
      description = "auto, int8 or fp32. Default: auto, which is int8 on a CPU.")
  Precision precision = Precision.AUTO;

  @Option(
      names = "--cache-dir",
      paramLabel = "DIR",
      description = "Where models are kept. Default: ~/.cache/promptrank.")
  @Nullable Path cacheDir;

  @Option(names = "--offline", description = "Fail rather than download a model.")
  boolean offline;

  /** Builds an extractor on this model, and shows the progress of any download. */
  KeyphraseExtractor load(KeyphraseExtractor.Builder builder, Terminal terminal)
      throws IOException {
    try (ModelProgress progress = new ModelProgress(terminal)) {
      return applyTo(builder, progress).build();
    }
  }

  KeyphraseExtractor.Builder applyTo(KeyphraseExtractor.Builder builder, ModelProgress progress) {
    Optional.ofNullable(model).ifPresent(builder::model);
    Optional.ofNullable(cacheDir).ifPresent(builder::cacheDir);
    return Usage.checked(
        command,
        () ->
            builder
                .device(device)
                .precision(precision)
                .offline(offline)
                .progress(progress::report));
  }
}
