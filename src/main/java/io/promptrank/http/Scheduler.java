package io.promptrank.http;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.promptrank.extract.Cores;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Runs requests' documents. A worker for each core takes the oldest job, in turns with the stream.
 * One more takes the smallest of the short jobs, and waits for no core. Thread-safe.
 */
final class Scheduler implements AutoCloseable {
  /** The size of a job that always waits its turn. */
  static final int LONG = Integer.MAX_VALUE;

  private record Job<T>(int size, Supplier<T> work, CompletableFuture<T> result) {
    boolean run() {
      try {
        return !result.isCancelled() && result.complete(work.get());
      } catch (RuntimeException | Error e) {
        return result.completeExceptionally(e);
      }
    }
  }

  private final Cores cores;
  private final Deque<Job<?>> waiting = new ArrayDeque<>();
  private final ExecutorService workers =
      Executors.newCachedThreadPool(named("promptrank-request-%d"));
  private final ExecutorService aside =
      Executors.newSingleThreadExecutor(named("promptrank-lookup-%d"));
  private boolean closed;

  Scheduler(Cores cores) {
    this.cores = cores;
    for (int i = 0; i < cores.count(); i++) {
      workers.execute(this::workInTurn);
    }
    workers.execute(this::workAtOnce);
  }

  private static ThreadFactory named(String format) {
    return new ThreadFactoryBuilder().setNameFormat(format).setDaemon(true).build();
  }

  int cores() {
    return cores.count();
  }

  /** {@code size} is in bytes. A job that is cancelled before it begins is not run. */
  synchronized <T> CompletableFuture<T> submit(int size, Supplier<T> work) {
    Job<T> job = new Job<>(size, work, new CompletableFuture<>());
    waiting.add(job);
    notifyAll();
    return job.result();
  }

  /** For work that may wait for the network, and so must not hold a core until it extracts. */
  <T> CompletableFuture<T> submitAside(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, aside);
  }

  // The core comes first, or a short job could be taken and then wait behind a long document.
  private void workInTurn() {
    while (await(() -> !waiting.isEmpty())) {
      var unused = cores.inTurn(() -> takeOldest().map(Job::run));
    }
  }

  private void workAtOnce() {
    while (await(() -> smallest().isPresent())) {
      var unused = cores.atOnce(() -> takeSmallest().map(Job::run));
    }
  }

  private synchronized boolean await(BooleanSupplier work) {
    try {
      while (!closed && !work.getAsBoolean()) {
        wait();
      }
      return !closed;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private synchronized Optional<Job<?>> takeOldest() {
    return Optional.ofNullable(waiting.poll());
  }

  private synchronized Optional<Job<?>> takeSmallest() {
    Optional<Job<?>> job = smallest();
    job.ifPresent(waiting::remove);
    return job;
  }

  private Optional<Job<?>> smallest() {
    return waiting.stream()
        .filter(job -> job.size() <= Admission.SHORT_BYTES)
        .min(Comparator.comparingInt(Job::size));
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
    workers.shutdown();
    aside.shutdown();
  }
}
