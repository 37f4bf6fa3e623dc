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
 * Runs requests' documents. Workers take the oldest job, in turns with the stream: one for each
 * core, or more where jobs are small, so that the models can take them together. One more takes the
 * smallest of the short jobs, and waits for no core. Thread-safe.
 */
final class Scheduler implements AutoCloseable {
  /** JSON's tree may take forty times its bytes, so long jobs run together only up to this size. */
  private static final long BYTES_IN_WORK = Runtime.getRuntime().maxMemory() / 128;

  private record Job<T>(int size, Supplier<T> work, CompletableFuture<T> result) {
    boolean isShort() {
      return size <= Admission.SHORT_BYTES;
    }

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
  private long bytesInWork;

  /** The workers that have a core or are queueing for one, and those of them without a job. */
  private int inFlight;

  private int queueing;
  private boolean closed;

  Scheduler(Cores cores) {
    this.cores = cores;
    for (int i = 0; i < Cores.inFlight(cores.count()); i++) {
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
    while (await(this::setOut)) {
      var unused = cores.inTurn(() -> arrive().map(this::run));
      synchronized (this) {
        inFlight--;
        notifyAll();
      }
    }
  }

  private synchronized boolean setOut() {
    boolean wanted =
        waiting.size() > queueing
            && oldest()
                .filter(job -> job.size() <= Cores.SMALL_BYTES || inFlight < cores.count())
                .isPresent();
    queueing += wanted ? 1 : 0;
    inFlight += wanted ? 1 : 0;
    return wanted;
  }

  private synchronized Optional<Job<?>> arrive() {
    queueing--;
    return take(this::oldest);
  }

  private void workAtOnce() {
    while (await(() -> smallest().isPresent())) {
      var unused = cores.atOnce(() -> take(this::smallest).map(this::run));
    }
  }

  private synchronized boolean await(BooleanSupplier work) {
    try {
      while (!closed) {
        if (work.getAsBoolean()) {
          return true;
        }
        wait();
      }
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private synchronized Optional<Job<?>> take(Supplier<Optional<Job<?>>> choice) {
    Optional<Job<?>> job = choice.get();
    job.ifPresent(waiting::remove);
    bytesInWork += job.map(Job::size).orElse(0);
    notifyAll();
    return job;
  }

  private boolean run(Job<?> job) {
    boolean completed = job.run();
    synchronized (this) {
      bytesInWork -= job.size();
      notifyAll();
    }
    return completed;
  }

  /** Nothing passes one that waits for room, or it might wait for ever. */
  private Optional<Job<?>> oldest() {
    return Optional.<Job<?>>ofNullable(waiting.peek())
        .filter(
            job ->
                job.isShort()
                    || bytesInWork <= Admission.SHORT_BYTES
                    || bytesInWork + job.size() <= BYTES_IN_WORK);
  }

  private Optional<Job<?>> smallest() {
    return waiting.stream().filter(Job::isShort).min(Comparator.comparingInt(Job::size));
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
    workers.shutdown();
    aside.shutdown();
  }
}
