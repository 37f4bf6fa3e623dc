package io.promptrank.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.promptrank.TestModels;
import io.promptrank.extract.Cores;
import io.promptrank.extract.Pipeline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private static final int LONG_REQUEST = 1_000_000;

  @Test
  void theShortDocumentsOfALongBatchAreInFlightTogetherAndLongOnesAreNot() throws Exception {
    try (Pipeline pipeline = TestModels.pipeline("none", "default");
        Scheduler scheduler = new Scheduler(pipeline.cores())) {
      assertThat(mostInFlight(scheduler, pipeline.cores(), 100)).isBetween(5, Cores.inFlight(2));
      assertThat(mostInFlight(scheduler, pipeline.cores(), Admission.SHORT_BYTES + 1))
          .isBetween(1, 2);
    }
  }

  private static int mostInFlight(Scheduler scheduler, Cores cores, int bytes) {
    AtomicInteger inFlight = new AtomicInteger();
    Supplier<Integer> document =
        () -> {
          int seen = inFlight.incrementAndGet();
          cores.giveWay(() -> Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20)));
          inFlight.decrementAndGet();
          return seen;
        };
    return cores
        .alone(
            () ->
                Stream.generate(() -> scheduler.submit(bytes, LONG_REQUEST, document))
                    .limit(24)
                    .toList())
        .stream()
        .mapToInt(CompletableFuture::join)
        .max()
        .orElseThrow();
  }
}
