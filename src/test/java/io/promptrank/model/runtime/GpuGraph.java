package io.promptrank.model.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.model.graph.Engine;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.lang3.function.Failable;

/** The graphs that are built for CUDA. They run on a GPU if there is one, and else on the CPU. */
public final class GpuGraph {
  private static final boolean CUDA = Cuda.obstacle().isEmpty();

  private final WorkMetrics metrics = new WorkMetrics();
  private CyclicBarrier allAsked = new CyclicBarrier(1);
  private final Turns turns =
      new Turns() {
        @Override
        public int documentsACore() {
          return 1;
        }

        @Override
        public void giveWay(Runnable meanwhile) {
          Failable.run(() -> allAsked.await(1, TimeUnit.MINUTES));
          meanwhile.run();
        }
      };

  public static String device() {
    return CUDA ? "a GPU" : "the CPU";
  }

  public LanguageModel languageModel(ModelFiles files) throws IOException {
    return new LanguageModel(files, Engine.CUDA, CUDA, (task, done, total) -> {}, turns, metrics);
  }

  public SpanModel spanModel(ModelFiles files) throws IOException {
    return new SpanModel(files, Engine.CUDA, CUDA, (task, done, total) -> {}, turns, metrics);
  }

  /** Each document's work asks a model once, and all of them get their answer from one run. */
  public <T, R> List<R> inOneBatch(List<T> documents, Function<T, R> work) {
    allAsked = new CyclicBarrier(documents.size());
    long runs = metrics.runs();
    List<R> results =
        documents.stream()
            .map(
                one ->
                    CompletableFuture.supplyAsync(
                        () -> work.apply(one), task -> new Thread(task).start()))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    assertThat(metrics.runs()).isEqualTo(runs + 1);
    return results;
  }
}
