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
import java.util.function.Supplier;

/**
 * Runs requests' documents. Workers take the oldest job, in turns with the stream: one for each
 * core, or more where jobs are short, so that the models can take them together. One more takes the
 * smallest job of the short requests, and waits for no core. Thread-safe.
 */
final class Scheduler implements AutoCloseable {
  /** JSON's tree may take forty times its bytes, so long jobs run together only up to this size. */
  private static final long BYTES_IN_WORK = Runtime.getRuntime().maxMemory() / 128;

  /** An {@code urgent} one is short, and so is all of its request. */
  private record Job<T>(int size, boolean urgent, Supplier<T> work, CompletableFuture<T> result) {
    boolean isShort() {
      return size <= Admission.SHORT_BYTES;
    }

    /** So that the stream waits no longer behind many short jobs than behind one long one. */
    int places() {
      return isShort() ? 1 : Cores.inFlight(1);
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

  /** What is left for workers that have a core or queue for one. A short job takes one place. */
  private int places;

  private int queueing;
  private boolean closed;

  Scheduler(Cores cores) {
    this.cores = cores;
    this.places = Cores.inFlight(cores.count());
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

  /** Sizes are in bytes. A job that is cancelled before it begins is not run. */
  synchronized <T> CompletableFuture<T> submit(int size, int requestSize, Supplier<T> work) {
    Job<T> job =
        new Job<>(size, requestSize <= Admission.SHORT_BYTES, work, new CompletableFuture<>());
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
    for (var next = await(this::setOut); next.isPresent(); next = await(this::setOut)) {
      int taken = next.get();
      var unused = cores.inTurn(() -> arrive(taken).map(this::run));
      synchronized (this) {
        places += taken;
        notifyAll();
      }
    }
  }

  /** Takes the places for the first job that no worker is queueing for, if it can. */
  private synchronized Optional<Integer> setOut() {
    Optional<Integer> wanted =
        waiting.stream()
            .skip(queueing)
            .findFirst()
            .map(Job::places)
            .filter(own -> own <= places && oldest().isPresent());
    places -= wanted.orElse(0);
    queueing += wanted.isPresent() ? 1 : 0;
    return wanted;
  }

  private synchronized Optional<Job<?>> arrive(int taken) {
    queueing--;
    return take(() -> oldest().filter(job -> job.places() <= taken));
  }

  private void workAtOnce() {
    while (await(this::smallest).isPresent()) {
      var unused = cores.atOnce(() -> take(this::smallest).map(this::run));
    }
  }

  /** Gives nothing once it is closed. */
  private synchronized <T> Optional<T> await(Supplier<Optional<T>> work) {
    try {
      while (!closed) {
        Optional<T> found = work.get();
        if (found.isPresent()) {
          return found;
        }
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.empty();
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
    return waiting.stream().filter(Job::urgent).min(Comparator.comparingInt(Job::size));
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
    workers.shutdown();
    aside.shutdown();
  }
}
