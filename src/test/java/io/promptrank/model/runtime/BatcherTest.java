package io.promptrank.model.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.model.graph.Engine;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class BatcherTest {
  private static final int FAULTY = 13;

  /** Lets others in at each turn, as one busy core would. */
  private static final class OneCore implements Turns {
    final Semaphore core = new Semaphore(1, true);

    @Override
    public int documentsACore() {
      return 8;
    }

    @Override
    public void giveWay(Runnable meanwhile) {
      core.release();
      try {
        meanwhile.run();
      } finally {
        core.acquireUninterruptibly();
      }
    }
  }

  @Property(seed = "19", tries = 150)
  void eachGetsItsOwnAnswerAndOnlyTheFaultyOneFails(
      @ForAll boolean gpu,
      @ForAll @Size(max = 24) List<@IntRange(min = 1, max = 120) Integer> lengths,
      @ForAll boolean wide)
      throws Exception {
    int scale = wide ? 17 : 1;
    OneCore turns = new OneCore();
    Queue<List<Integer>> batches = new ConcurrentLinkedQueue<>();
    Batcher<Integer, String> batcher =
        new Batcher<>(
            gpu ? Engine.CUDA : Engine.INT8,
            Batcher.DECODER_ROWS,
            turns,
            batch -> {
              batches.add(batch);
              if (batch.contains(FAULTY)) {
                throw new IllegalStateException();
              }
              return batch.stream().map(String::valueOf).toList();
            });
    turns.core.acquire();
    List<CompletableFuture<String>> answers =
        lengths.stream()
            .map(
                length ->
                    CompletableFuture.supplyAsync(
                            () -> {
                              turns.core.acquireUninterruptibly();
                              try {
                                return batcher.ask(length, 1, length * scale);
                              } finally {
                                turns.core.release();
                              }
                            },
                            task -> new Thread(task).start())
                        .exceptionally(failure -> "failed"))
            .toList();
    turns.core.release();

    for (int i = 0; i < lengths.size(); i++) {
      int length = lengths.get(i);
      assertThat(answers.get(i).get(1, TimeUnit.MINUTES))
          .isEqualTo(length == FAULTY ? "failed" : "" + length);
    }
    for (List<Integer> batch : batches) {
      long width = (long) scale * Collections.max(batch);
      if (batch.size() > 1) {
        assertThat(
                gpu
                    ? batch.size() * width <= 4096 && batch.size() * width * width <= 6_000_000
                    : batch.size() <= 4 && width <= 96)
            .isTrue();
      }
    }
    if (!lengths.contains(FAULTY)) {
      assertThat(batches.stream().flatMap(List::stream))
          .containsExactlyInAnyOrderElementsOf(lengths);
    }
  }
}
