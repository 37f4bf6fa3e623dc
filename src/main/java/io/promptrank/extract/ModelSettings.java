package io.promptrank.extract;

import io.promptrank.extract.rank.Weights;
import io.promptrank.model.graph.Architecture;
import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.ModelStore;
import java.io.IOException;

/** Which language model to use, where it runs and where it is kept. */
public record ModelSettings(String name, Hardware hardware, ModelStore store) {
  public static final String DEFAULT_NAME = "google-t5/t5-base";

  public boolean isNone() {
    return name.equalsIgnoreCase(Weights.NO_MODEL);
  }

  /**
   * Fails if the model cannot be found or run, without fetching its weights.
   *
   * @return the name that a file of weights gives it
   */
  public String check() throws IOException {
    if (isNone()) {
      return Weights.NO_MODEL;
    }
    ModelFiles files = store.open(name);
    Architecture.of(files);
    return files.name();
  }
}
