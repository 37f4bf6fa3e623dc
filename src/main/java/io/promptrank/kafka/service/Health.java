package io.promptrank.kafka.service;

import java.time.Duration;
import java.util.Optional;

/** Judges a service by a series of looks at it. Thread-safe. */
public final class Health {
  enum Phase {
    STARTING,
    RUNNING,
    REBALANCING,
    STOPPING,
    FAILED
  }

  /**
   * What was seen, of this instance's own partitions.
   *
   * @param lag how many records wait, or {@link #UNKNOWN}
   * @param advanced by how many the committed offsets have moved since the last look
   * @param sincePoll how long the slowest stream thread has not polled
   */
  record Look(
      boolean kafkaAway, boolean registryAway, long lag, long advanced, Duration sincePoll) {
    static final long UNKNOWN = -1;
    static final Look NONE = new Look(false, false, 0, 0, Duration.ZERO);
  }

  private final Duration limit;
  private Phase phase = Phase.STARTING;
  private Look last = Look.NONE;
  private long lag;
  private long committed;
  private Duration rebalancing = Duration.ZERO;
  private Duration stalled = Duration.ZERO;
  private Duration stuck = Duration.ZERO;

  /** {@code limit} is how long a stall may last. */
  Health(Duration limit) {
    this.limit = limit;
  }

  synchronized void enter(Phase next) {
    // The first rebalance is a part of the start, and there is no way back from a stop.
    if (next == Phase.FAILED
        || (phase.compareTo(Phase.STOPPING) < 0
            && !(phase == Phase.STARTING && next == Phase.REBALANCING))) {
      phase = next;
    }
  }

  synchronized void observe(Look look, Duration sinceLastLook) {
    last = look;
    lag = look.lag() == Look.UNKNOWN ? lag : look.lag();
    committed += look.advanced();
    rebalancing = phase == Phase.REBALANCING ? rebalancing.plus(sinceLastLook) : Duration.ZERO;
    // A restart would not bring either back.
    boolean waiting = look.kafkaAway() || look.registryAway();
    Duration longer = stuck.plus(sinceLastLook);
    stuck =
        waiting
            ? Duration.ZERO
            : longer.compareTo(look.sincePoll()) < 0 ? longer : look.sincePoll();
    // A rebalance only stops the clock, since a stalled service may rebalance again and again.
    if (waiting || look.advanced() > 0) {
      stalled = Duration.ZERO;
    } else if (phase == Phase.RUNNING && look.lag() != Look.UNKNOWN) {
      stalled = look.lag() == 0 ? Duration.ZERO : stalled.plus(sinceLastLook);
    }
  }

  /** Why the process should be restarted, if it should. */
  public synchronized Optional<String> notLive() {
    if (phase == Phase.FAILED) {
      return Optional.of("it has failed, and is stopping");
    } else if (stalled.compareTo(limit) > 0) {
      return Optional.of(
          "%d records wait, and none was committed for %d s".formatted(lag, stalled.toSeconds()));
    } else if (stuck.compareTo(limit) > 0) {
      return Optional.of("a stream thread has not polled for " + stuck.toSeconds() + " s");
    }
    return Optional.empty();
  }

  /** Why documents are not being worked on, if they are not. */
  public synchronized Optional<String> notReady() {
    if (phase == Phase.STARTING || phase == Phase.STOPPING) {
      return Optional.of(phase == Phase.STARTING ? "starting" : "stopping");
    } else if (last.kafkaAway() || last.registryAway()) {
      return Optional.of("waiting for " + (last.kafkaAway() ? "Kafka" : "the schema registry"));
    } else if (rebalancing.compareTo(limit) > 0) {
      return Optional.of("rebalancing for " + rebalancing.toSeconds() + " s");
    }
    return notLive();
  }

  synchronized Look last() {
    return last;
  }

  /** The last that was known. */
  synchronized long lag() {
    return lag;
  }

  synchronized long committed() {
    return committed;
  }
}
