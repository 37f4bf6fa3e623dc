package io.promptrank.stream;

import static java.util.Objects.requireNonNull;

import io.promptrank.kafka.client.PollBudget;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.AttemptLog;
import io.promptrank.kafka.deadletter.Attempts;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds a partition's poison records. One that fails, or may have ended the last process, is tried
 * while nothing else runs. It is blamed after several such failures, if a sample document succeeds.
 * For the partition's stream thread.
 */
final class Quarantine {
  private static final Logger LOG = LoggerFactory.getLogger(Quarantine.class);
  private static final int TRIALS = 3;

  /** Two polls: the one that was in hand at a death, and one that was not yet committed. */
  private static final int SUSPECTS_A_WORKER = 2 * PollBudget.MAX_RECORDS_PER_WORKER;

  /** These are the fault of the network, a disk, the installation or a stop, in any record. */
  private static final List<Class<? extends Throwable>> ENVIRONMENT =
      List.of(
          IOException.class,
          KafkaException.class,
          LinkageError.class,
          CancellationException.class,
          InterruptedException.class);

  private final WorkAhead workAhead;
  private final Verdicts verdicts;
  private final Attempts attempts;
  private final int partition;
  private int suspects;
  private volatile boolean dying;

  Quarantine(WorkAhead workAhead, Verdicts verdicts, AttemptLog log, int partition) {
    this.workAhead = workAhead;
    this.verdicts = verdicts;
    this.attempts = new Attempts(log, partition);
    this.partition = partition;
    if (attempts.followsDeath()) {
      LOG.info(
          "The last owner of partition {} died, so its next records are tried one at a time.",
          partition);
      suspects = SUSPECTS_A_WORKER * workAhead.threads();
      workAhead.hold(partition);
    }
  }

  /** Whether the next record is tried alone. */
  boolean isWary() {
    return suspects > 0;
  }

  Delivery outcomeOf(TopicRecord input) {
    if (suspects == 0) {
      try {
        return workAhead.await(input);
      } catch (UnprocessedRecordException e) {
        requireSuspect(e);
      }
    } else if (--suspects == 0) {
      workAhead.release(partition);
    }
    Throwable failure = null;
    for (int trial = attempts.deathsWith(input); trial < TRIALS; trial++) {
      try {
        // Once it is under suspicion, no request may die in its name either.
        Supplier<Delivery> task =
            trial == 0 ? () -> trial(input) : () -> verdicts.processor().alone(() -> trial(input));
        return workAhead.alone(input.position(), task, this::excuseAWait);
      } catch (UnprocessedRecordException e) {
        failure = requireSuspect(e);
        requireOthersSucceed(input);
      }
    }
    if (failure == null) {
      requireOthersSucceed(input);
    }
    return verdicts.poison(input, TRIALS, failure);
  }

  private Delivery trial(TopicRecord input) {
    attempts.take(input);
    try {
      Delivery outcome = workAhead.work(input);
      attempts.acquit(input);
      return outcome;
    } catch (OutOfMemoryError e) {
      dying = true;
      throw e;
    } finally {
      if (!dying) {
        attempts.release();
      }
    }
  }

  /** Whoever ends a process that waits for the registry does not do so for its record. */
  private void excuseAWait() {
    if (verdicts.isWaiting()) {
      attempts.release();
    }
  }

  private void requireOthersSucceed(TopicRecord input) {
    var unused = workAhead.alone(input.position(), verdicts::sample, () -> {});
  }

  /** Gives the cause. Lack of memory may have struck any thread, so the process must end. */
  private Throwable requireSuspect(UnprocessedRecordException failure) {
    Throwable cause = requireNonNull(failure.getCause());
    dying |= ExceptionUtils.indexOfType(cause, OutOfMemoryError.class) >= 0;
    if (dying
        || ENVIRONMENT.stream().anyMatch(kind -> ExceptionUtils.indexOfType(cause, kind) >= 0)) {
      throw failure;
    }
    return cause;
  }

  void close() {
    workAhead.forget(partition);
    workAhead.release(partition);
    if (!dying) {
      attempts.letGo();
    }
  }
}
