package io.promptrank.model;

import java.io.IOException;

/** The graph that is built for CUDA, run on a CPU. */
public final class GpuGraph {
  private GpuGraph() {}

  public static T5 onCpu(ModelFiles files) throws IOException {
    return new T5(files, Engine.CUDA, false, (task, done, total) -> {}, new Ledger());
  }
}
