package io.promptrank.model.store;

import java.io.InterruptedIOException;
import java.time.Duration;

/**
 * How long to bear with a hub that is slow or failing.
 *
 * @param attempts how many failures in a row end a request
 * @param firstPause the wait after the first failure, which doubles after each later one
 * @param silence how long a connection may deliver nothing
 * @param sleeper what lets a pause go by
 */
record RetryPolicy(int attempts, Duration firstPause, Duration silence, Sleeper sleeper) {
  static final RetryPolicy DEFAULT =
      new RetryPolicy(5, Duration.ofMillis(500), Duration.ofSeconds(30), RetryPolicy::sleep);

  /** The hub counts requests in windows of this length. */
  static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  interface Sleeper {
    void sleep(Duration duration) throws InterruptedIOException;
  }

  /** The pause comes on top of what the hub asked for, which it rounds to seconds. */
  void pauseAfter(int failures, Duration asked) throws InterruptedIOException {
    sleeper.sleep(asked.plus(firstPause.multipliedBy(1L << (failures - 1))));
  }

  static void sleep(Duration duration) throws InterruptedIOException {
    try {
      Thread.sleep(duration.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while getting the model.");
    }
  }
}
