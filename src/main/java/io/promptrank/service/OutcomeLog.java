package io.promptrank.service;

import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.stream.OutcomeListener;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts outcomes, and logs the place and the cause of each dead letter. */
final class OutcomeLog implements OutcomeListener {
  private static final Logger log = LoggerFactory.getLogger(OutcomeLog.class);

  private final LongAdder events = new LongAdder();
  private final LongAdder tombstones = new LongAdder();
  private final LongAdder skipped = new LongAdder();
  private final LongAdder deadLetters = new LongAdder();

  @Override
  public void onEvent(RecordMetadata source, Extraction extraction) {
    events.increment();
  }

  @Override
  public void onTombstone(RecordMetadata source) {
    tombstones.increment();
  }

  @Override
  public void onDeadLetter(RecordMetadata source, InvalidDocumentException fault) {
    deadLetters.increment();
    log.warn(
        "{}-{}@{} is a dead letter ({}): {}",
        source.topic(),
        source.partition(),
        source.offset(),
        fault.code(),
        fault.getMessage());
  }

  @Override
  public void onSkip(RecordMetadata source) {
    skipped.increment();
  }

  long deadLetters() {
    return deadLetters.sum();
  }

  String summary() {
    return "Events: %d. Tombstones: %d. Dead letters: %d."
            .formatted(events.sum(), tombstones.sum(), deadLetters.sum())
        + (skipped.sum() == 0 ? "" : " Skipped: " + skipped.sum() + ".");
  }
}
