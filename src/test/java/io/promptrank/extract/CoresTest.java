package io.promptrank.extract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.promptrank.model.runtime.WorkMetrics;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CoresTest {
  private final Cores cores = new Cores(1, new WorkMetrics());

  @Test
  void howeverManyCallAndGiveWayOnlySoManyAreInFlight() {
    assertThat(mostInFlight(cores::inTurn)).isBetween(2, Cores.inFlight(1));
  }

  @Test
  void largeDocumentsAreInFlightOneACore() {
    assertThat(mostInFlight(cores::inOneTurn)).isEqualTo(1);
  }

  private int mostInFlight(Function<Supplier<Integer>, Integer> turn) {
    AtomicInteger inFlight = new AtomicInteger();
    Supplier<Integer> document =
        () -> {
          int seen = inFlight.incrementAndGet();
          cores.giveWay(() -> Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5)));
          inFlight.decrementAndGet();
          return seen;
        };
    // All are queueing before the first begins.
    List<CompletableFuture<Integer>> calls =
        cores.alone(
            () ->
                Stream.generate(
                        () ->
                            CompletableFuture.supplyAsync(
                                () -> turn.apply(document), task -> new Thread(task).start()))
                    .limit(40)
                    .toList());
    return calls.stream().mapToInt(CompletableFuture::join).max().orElseThrow();
  }
}
