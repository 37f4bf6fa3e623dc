package io.promptrank;

import io.promptrank.document.Options;
import io.promptrank.extract.Budgets;
import io.promptrank.extract.ModelSettings;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.rank.PaperSettings;
import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.ModelStore;
import java.io.IOException;

/** The real model that tests run on. It is fetched once, into the user's cache. */
public final class TestModels {
  public static final String SMALL = "google-t5/t5-small";

  /** The folder of models with random weights. */
  public static final String TINY = "src/test/resources/models/";

  private TestModels() {}

  public static ModelFiles open(String name) throws IOException {
    return store().open(name);
  }

  public static Pipeline pipeline(String model, String ranking) throws IOException {
    var models = new ModelSettings(model, Hardware.AUTO, store());
    return Pipeline.open(
        new PipelineSettings(
            models, ranking, PaperSettings.PUBLISHED, Budgets.DEFAULT, Options.NONE, 2),
        new WorkMetrics());
  }

  private static ModelStore store() {
    return new ModelStore(ModelStore.defaultCacheDir(), false, (task, done, total) -> {});
  }
}
