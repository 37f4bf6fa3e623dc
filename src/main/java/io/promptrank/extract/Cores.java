package io.promptrank.extract;

import io.promptrank.document.Document;
import io.promptrank.model.runtime.Turns;
import io.promptrank.model.runtime.WorkMetrics;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes turns on a pipeline's cores. A thread that has a core keeps it through any calls within,
 * but for giving way so that a model can take several documents together. Thread-safe.
 */
public final class Cores implements Turns {
  /** Only records up to this size are in flight by the many, which bounds their memory. */
  public static final int SMALL_BYTES = 16_384;

  /** Enough to fill batches for two models, while others go on. */
  private static final int DOCUMENTS_A_CORE = 8;

  private enum Place {
    GIVING_WAY,
    KEEPING
  }

  private final int count;
  private final WorkMetrics metrics;
  private final Semaphore admitted;
  private final Semaphore turns;
  private final Semaphore spare = new Semaphore(1, true);

  /** Documents in flight share it, with or without a core. */
  private final ReentrantReadWriteLock room = new ReentrantReadWriteLock(true);

  @SuppressWarnings("ThreadLocalUsage") // A thread has a place in each pipeline.
  private final ThreadLocal<@Nullable Place> place = new ThreadLocal<>();

  Cores(int count, WorkMetrics metrics) {
    this.count = count;
    this.metrics = metrics;
    this.admitted = new Semaphore(inFlight(count), true);
    this.turns = new Semaphore(count, true);
  }

  /** How many small documents to keep in flight on so many cores, for full batches. */
  public static int inFlight(int cores) {
    return cores * DOCUMENTS_A_CORE;
  }

  public static boolean isSmall(Document document) {
    return document.fields().stream().mapToLong(field -> field.text().length()).sum()
        <= SMALL_BYTES;
  }

  public int count() {
    return count;
  }

  /** Waits behind those who came before. */
  public <T> T inTurn(Supplier<T> work) {
    if (place.get() != null) {
      return work.get();
    }
    return in(
        room.readLock(), () -> with(admitted, () -> with(turns, () -> as(Place.GIVING_WAY, work))));
  }

  /** The same, and it gives way to none. That keeps large documents to one for each core. */
  <T> T inOneTurn(Supplier<T> work) {
    return inTurn(() -> as(Place.KEEPING, work));
  }

  /** Runs beside the others, on one thread more than there are cores. For short work only. */
  public <T> T atOnce(Supplier<T> work) {
    return in(room.readLock(), () -> with(spare, () -> as(Place.KEEPING, work)));
  }

  /** Waits until nothing else is in flight. */
  public <T> T alone(Supplier<T> work) {
    return in(room.writeLock(), () -> with(spare, () -> as(Place.KEEPING, work)));
  }

  @Override
  public int documentsACore() {
    return place.get() == Place.GIVING_WAY
        ? Math.max(1, (inFlight(count) - admitted.availablePermits()) / count)
        : 1;
  }

  @Override
  public void giveWay(Runnable meanwhile) {
    if (place.get() != Place.GIVING_WAY) {
      meanwhile.run();
      return;
    }
    long start = System.nanoTime();
    turns.release();
    try {
      meanwhile.run();
    } finally {
      turns.acquireUninterruptibly();
      metrics.waited(System.nanoTime() - start);
    }
  }

  private static <T> T in(Lock lock, Supplier<T> work) {
    lock.lock();
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  private static <T> T with(Semaphore permits, Supplier<T> work) {
    permits.acquireUninterruptibly();
    try {
      return work.get();
    } finally {
      permits.release();
    }
  }

  private <T> T as(Place own, Supplier<T> work) {
    Place before = place.get();
    place.set(own);
    try {
      return work.get();
    } finally {
      place.set(before);
    }
  }
}
