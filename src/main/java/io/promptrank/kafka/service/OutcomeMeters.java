package io.promptrank.kafka.service;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Warning;
import io.promptrank.stream.OutcomeListener;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts outcomes, and logs the place and the cause of each dead letter. */
final class OutcomeMeters implements OutcomeListener {
  private static final Logger LOG = LoggerFactory.getLogger(KeyphraseService.class);

  private final MeterRegistry meters;
  private final Counter events;
  private final Counter tombstones;
  private final Counter skipped;
  private final Counter deadLetters;
  private final Map<Warning, Counter> warnings = new EnumMap<>(Warning.class);
  private final Timer delay;
  private final DistributionSummary polls;

  /** Counters start at zero, so that Prometheus sees their first rise. */
  OutcomeMeters(MeterRegistry meters) {
    this.meters = meters;
    events = outcome("event");
    tombstones = outcome("tombstone");
    skipped = outcome("skipped");
    deadLetters = outcome("dead_letter");
    for (Warning warning : Warning.values()) {
      warnings.put(
          warning, counter("promptrank.warnings", "Warnings in events", "code", warning.code()));
    }
    delay =
        Timer.builder("promptrank.delay")
            .description("From an input's timestamp to its outcome")
            .serviceLevelObjectives(
                LongStream.of(
                        50, 100, 250, 500, 1000, 2500, 5000, 15_000, 60_000, 300_000, 900_000,
                        3_600_000)
                    .mapToObj(Duration::ofMillis)
                    .toArray(Duration[]::new))
            .register(meters);
    polls =
        DistributionSummary.builder("promptrank.poll.records")
            .description("Records in each poll that had any")
            .register(meters);
  }

  private Counter outcome(String name) {
    return counter("promptrank.documents", "Inputs, by outcome", "outcome", name);
  }

  private Counter counter(String name, String meaning, String label, String value) {
    return Counter.builder(name).description(meaning).tag(label, value).register(meters);
  }

  @Override
  public void onPoll(int records) {
    polls.record(records);
  }

  @Override
  public void onDelay(Duration sinceTimestamp) {
    delay.record(sinceTimestamp);
  }

  @Override
  public void onEvent(RecordMetadata source, Extraction extraction) {
    events.increment();
    warnings.forEach(
        (warning, count) -> count.increment(extraction.warnings().contains(warning) ? 1 : 0));
  }

  @Override
  public void onTombstone(RecordMetadata source) {
    tombstones.increment();
  }

  @Override
  public void onDeadLetter(RecordMetadata source, InvalidDocumentException fault) {
    deadLetters.increment();
    counter("promptrank.dead.letters", "Dead letters, by code", "error", fault.code()).increment();
    LOG.warn(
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
    return (long) deadLetters.count();
  }

  String summary() {
    return "Events: %d. Tombstones: %d. Dead letters: %d."
            .formatted((long) events.count(), (long) tombstones.count(), deadLetters())
        + (skipped.count() == 0 ? "" : " Skipped: " + (long) skipped.count() + ".");
  }
}
