package io.promptrank.kafka.service;

import static org.apache.kafka.streams.CloseOptions.GroupMembershipOperation.LEAVE_GROUP;
import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.SHUTDOWN_CLIENT;

import io.promptrank.kafka.client.Causes;
import io.promptrank.kafka.client.StreamClients;
import io.promptrank.stream.KeyphraseTopology;
import io.promptrank.stream.UnprocessedRecordException;
import java.io.IOException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** The running topology. Close it before its extractor. */
public final class KeyphraseService implements AutoCloseable {
  /** How long a stop waits for the records in hand, before it abandons them. */
  private static final Duration FINISHING = Duration.ofSeconds(3);

  private static final Duration CLOSING = Duration.ofSeconds(8);
  private static final long LOOK_EVERY_MS = 500;

  private final PreparedService prepared;
  private final KeyphraseTopology topology;
  private final KafkaStreams streams;
  private final Monitor monitor;
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
  private final StreamClients clients = new StreamClients();
  private final HealthProbe probe;
  private volatile boolean abandoning;

  KeyphraseService(
      PreparedService prepared, KeyphraseTopology topology, Properties given, Monitor monitor)
      throws IOException {
    this.prepared = prepared;
    this.topology = topology;
    this.monitor = monitor;
    this.streams = new KafkaStreams(topology.topology(), given, clients);
    this.probe = new HealthProbe(prepared, streams, monitor, this::fail);
    var unused = clients.stuck().thenAccept(stuck -> fail(stuck.cause()));
    streams.setUncaughtExceptionHandler(this::onThreadFailure);
    streams.setStateListener((state, previous) -> onState(state));
    streams.start();
    probe.start();
  }

  private void onState(KafkaStreams.State state) {
    if (state == KafkaStreams.State.RUNNING) {
      monitor.health().enter(Health.Phase.RUNNING);
    } else if (state == KafkaStreams.State.REBALANCING) {
      monitor.health().enter(Health.Phase.REBALANCING);
    } else if (state == KafkaStreams.State.ERROR && !abandoning) {
      fail(new IllegalStateException("no stream thread is left"));
    }
  }

  private void fail(Throwable cause) {
    monitor.health().enter(Health.Phase.FAILED);
    failure.complete(cause);
  }

  private StreamThreadExceptionResponse onThreadFailure(Throwable cause) {
    if (abandoning) {
      return SHUTDOWN_CLIENT;
    }
    // A new thread has a new producer, and starts from the last commit.
    if (Causes.isPassing(cause)) {
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    fail(cause);
    return SHUTDOWN_CLIENT;
  }

  /**
   * Waits for {@code stop}.
   *
   * @throws IOException if a fault in the environment stops the service first
   */
  public void runUntil(CompletableFuture<?> stop) throws IOException {
    CompletableFuture.anyOf(stop, failure).join();
    requireRunning();
  }

  /**
   * As {@link #runUntil}, but it also returns once all that the input holds now is committed, and
   * tells whether it is.
   */
  public boolean runUntilEndOr(CompletableFuture<?> stop) throws IOException {
    CompletableFuture<Object> over = CompletableFuture.anyOf(stop, failure);
    try (GroupOffsets offsets = prepared.offsets()) {
      offsets.markEnd();
      while (!offsets.caughtUp()) {
        if (over.isDone()) {
          requireRunning();
          return false;
        }
        over.copy().completeOnTimeout(false, LOOK_EVERY_MS, TimeUnit.MILLISECONDS).join();
      }
    } catch (KafkaException e) {
      throw prepared.cluster().failure("read the input's offsets", e);
    }
    return true;
  }

  /** Throws if a fault in the environment has stopped the service. */
  public void requireRunning() throws IOException {
    if (failure.isDone()) {
      Throwable cause = failure.join();
      String reason =
          clients.stuck().isDone()
              ? prepared.describe(clients.stuck().join())
              : Causes.describe(cause) + recordInHand(cause);
      throw new IOException("The service has stopped: " + reason, cause);
    }
  }

  private static String recordInHand(Throwable failure) {
    var record = ExceptionUtils.throwableOfType(failure, UnprocessedRecordException.class);
    return record == null
        ? ""
        : ". It was at " + record.position() + ", which is read again at the next start.";
  }

  public long deadLetters() {
    return monitor.outcomes().deadLetters();
  }

  /** How many outcomes of each kind there have been, for a person to read. */
  public String summary() {
    return monitor.outcomes().summary();
  }

  /**
   * Commits the records in hand, or abandons them if they take long, and leaves the group, so that
   * others take over at once.
   *
   * @throws IOException if that takes too long, as it does without a broker
   */
  @Override
  public void close() throws IOException {
    close(CLOSING);
  }

  void close(Duration limit) throws IOException {
    monitor.health().enter(Health.Phase.STOPPING);
    CompletableFuture.delayedExecutor(FINISHING.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(
            () -> {
              abandoning = true;
              topology.abandon();
              clients.abandon();
            });
    probe.close();
    try (topology) {
      if (!streams.close(CloseOptions.groupMembershipOperation(LEAVE_GROUP).withTimeout(limit))) {
        throw new IOException(
            "The service did not stop within %d s; check that Kafka is reachable."
                    .formatted(limit.toSeconds())
                + " Records that were not committed are read again at the next start.");
      }
    }
  }
}
