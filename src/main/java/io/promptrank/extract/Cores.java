package io.promptrank.extract;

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
    IN_TURN,
    ASIDE
  }

  private final int count;
  private final WorkMetrics metrics;
  private final Semaphore turns;
  private final Semaphore spare = new Semaphore(1, true);

  /** Documents in flight share it, with or without a core. */
  private final ReentrantReadWriteLock room = new ReentrantReadWriteLock(true);

  @SuppressWarnings("ThreadLocalUsage") // A thread has a place in each pipeline.
  private final ThreadLocal<@Nullable Place> place = new ThreadLocal<>();

  Cores(int count, WorkMetrics metrics) {
    this.count = count;
    this.metrics = metrics;
    this.turns = new Semaphore(count, true);
  }

  /** How many small documents to keep in flight on so many cores, for full batches. */
  public static int inFlight(int cores) {
    return cores * DOCUMENTS_A_CORE;
  }

  public int count() {
    return count;
  }

  /** Waits behind those who came before. */
  public <T> T inTurn(Supplier<T> work) {
    return place.get() != null
        ? work.get()
        : in(room.readLock(), () -> on(turns, Place.IN_TURN, work));
  }

  /** Runs beside the others, on one thread more than there are cores. For short work only. */
  public <T> T atOnce(Supplier<T> work) {
    return in(room.readLock(), () -> on(spare, Place.ASIDE, work));
  }

  /** Waits until nothing else is in flight. */
  public <T> T alone(Supplier<T> work) {
    return in(room.writeLock(), () -> on(spare, Place.ASIDE, work));
  }

  @Override
  public int documentsACore() {
    return place.get() == Place.IN_TURN ? Math.max(1, room.getReadLockCount() / count) : 1;
  }

  @Override
  public void giveWay(Runnable meanwhile) {
    if (place.get() != Place.IN_TURN) {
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

  private <T> T on(Semaphore permits, Place own, Supplier<T> work) {
    permits.acquireUninterruptibly();
    try {
      place.set(own);
      return work.get();
    } finally {
      place.remove();
      permits.release();
    }
  }
}
