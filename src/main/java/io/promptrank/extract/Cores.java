package io.promptrank.extract;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Takes turns on a pipeline's cores. A thread that has a core keeps it through any calls within.
 * Thread-safe.
 */
public final class Cores {
  private final int count;
  private final Semaphore turns;
  private final Semaphore spare = new Semaphore(1, true);
  private final ThreadLocal<Boolean> holding = ThreadLocal.withInitial(() -> false);

  Cores(int count) {
    this.count = count;
    this.turns = new Semaphore(count, true);
  }

  public int count() {
    return count;
  }

  /** Waits behind those who came before. */
  public <T> T inTurn(Supplier<T> work) {
    return holding.get() ? work.get() : holding(turns, 1, work);
  }

  /** Runs beside the others, on one thread more than there are cores. For short work only. */
  public <T> T atOnce(Supplier<T> work) {
    return holding(spare, 1, work);
  }

  /** Waits until nothing else runs. */
  public <T> T alone(Supplier<T> work) {
    return holding(turns, count, () -> holding(spare, 1, work));
  }

  private <T> T holding(Semaphore permits, int wanted, Supplier<T> work) {
    permits.acquireUninterruptibly(wanted);
    try {
      holding.set(true);
      return work.get();
    } finally {
      holding.remove();
      permits.release(wanted);
    }
  }
}
