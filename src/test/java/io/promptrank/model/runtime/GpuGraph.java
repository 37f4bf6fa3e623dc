package io.promptrank.model.runtime;

import io.promptrank.model.graph.Engine;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;

/** The graph that is built for CUDA, run on a CPU. */
public final class GpuGraph {
  private GpuGraph() {}

  public static LanguageModel onCpu(ModelFiles files, Turns turns, WorkMetrics metrics)
      throws IOException {
    return new LanguageModel(files, Engine.CUDA, false, (task, done, total) -> {}, turns, metrics);
  }

  public static SpanModel spansOnCpu(ModelFiles files, Turns turns, WorkMetrics metrics)
      throws IOException {
    return new SpanModel(files, Engine.CUDA, false, (task, done, total) -> {}, turns, metrics);
  }
}
