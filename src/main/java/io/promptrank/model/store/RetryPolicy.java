package io.promptrank.model.store;

import java.io.InterruptedIOException;
import java.time.Duration;

/**
 * How long to bear with a hub that is slow or failing.
 *
 * @param attempts how many failures in a row end a request
 * @param firstPause the wait after the first failure, which doubles after each later one
 * @param silence how long a connection may deliver nothing
 */
record RetryPolicy(int attempts, Duration firstPause, Duration silence) {
  static final RetryPolicy DEFAULT =
      new RetryPolicy(5, Duration.ofMillis(500), Duration.ofSeconds(30));

  void pauseAfter(int failures) throws InterruptedIOException {
    sleep(firstPause.multipliedBy(1L << (failures - 1)));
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
