package io.promptrank.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;

/** How long some jobs took in all, and each by itself, in nanoseconds. */
record Timing(long elapsed, long[] each) {

  /** Does jobs 0 to {@code count - 1}, as fast as the threads can. */
  static Timing of(int count, int threads, IntConsumer job)
      throws InterruptedException, ExecutionException {
    long[] each = new long[count];
    List<Callable<Long>> jobs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      jobs.add(
          () -> {
            long start = System.nanoTime();
            job.accept(index);
            return System.nanoTime() - start;
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      long start = System.nanoTime();
      List<Future<Long>> done = pool.invokeAll(jobs);
      long elapsed = System.nanoTime() - start;
      for (int i = 0; i < count; i++) {
        each[i] = done.get(i).get();
      }
      return new Timing(elapsed, each);
    } finally {
      pool.shutdownNow();
    }
  }

  double perSecond() {
    return each.length * 1e9 / elapsed;
  }

  double millis(int percentile) {
    long[] sorted = Arrays.stream(each).sorted().toArray();
    return sorted[(int) Math.ceil(percentile / 100.0 * sorted.length) - 1] / 1e6;
  }
}
