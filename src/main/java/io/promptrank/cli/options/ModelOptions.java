package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.checked;

import io.promptrank.extract.ModelSettings;
import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.runtime.Hardware.Device;
import io.promptrank.model.runtime.Hardware.Precision;
import io.promptrank.model.store.ModelStore;
import io.promptrank.model.store.Progress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which model to use, and where it is kept. */
public final class ModelOptions {
  @Option(names = "--model", paramLabel = "NAME")
  @Nullable String model;

  @Option(names = "--encoder", paramLabel = "NAME")
  String encoder = ModelSettings.DEFAULT_ENCODER;

  @Option(names = "--device", paramLabel = "KIND")
  Device device = Device.AUTO;

  @Option(names = "--precision", paramLabel = "KIND")
  Precision precision = Precision.AUTO;

  @Option(names = "--cache-dir", paramLabel = "DIR")
  Path cacheDir = ModelStore.defaultCacheDir();

  @Option(names = "--offline")
  boolean offline;

  public ModelSettings settings(Progress progress) {
    Hardware hardware = checked(() -> new Hardware(device, precision));
    return new ModelSettings(model, encoder, hardware, new ModelStore(cacheDir, offline, progress));
  }
}
