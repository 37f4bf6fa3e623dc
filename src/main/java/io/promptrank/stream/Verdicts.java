package io.promptrank.stream;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.extract.Pipeline;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.DeadLetter;
import io.promptrank.kafka.deadletter.DeadLetterWriter;
import io.promptrank.kafka.deadletter.RetryReader;
import io.promptrank.record.DocumentDecoder;
import io.promptrank.record.Outcome;
import io.promptrank.record.RecordProcessor;
import io.promptrank.record.avro.Registry;
import org.jspecify.annotations.Nullable;

/** What a {@link Quarantine} needs to judge a record. Thread-safe. */
record Verdicts(RecordProcessor processor, StreamSettings settings, RetryReader retries) {
  /** Takes a harmless document to its event's bytes, or throws. */
  byte[] sample() {
    var decoder = new DocumentDecoder(processor.formats().input().fields());
    if (processor.process(decoder.decodeText(Pipeline.SAMPLE, Markup.AUTO, () -> "sample"))
        instanceof Outcome.Extracted done) {
      return processor.formats().value(done.json());
    }
    throw new IllegalStateException("A sample document is refused too.");
  }

  boolean isWaiting() {
    return processor.formats().frames().registry().map(Registry::isAway).orElse(false);
  }

  /**
   * {@code failure} is null where the trials ended the process. Its message may quote the record.
   */
  Delivery poison(TopicRecord polled, int trials, @Nullable Throwable failure) {
    String harm =
        failure == null ? "ended the process" : "failed with " + failure.getClass().getSimpleName();
    var fault =
        new InvalidDocumentException(
            DeadLetter.POISON,
            "it %s in %d trials alone, while another document succeeded.".formatted(harm, trials));
    if (failure != null) {
      fault.setStackTrace(failure.getStackTrace());
    }
    TopicRecord input =
        polled.position().topic().equals(settings.inputTopic())
            ? polled
            : retries.inputOf(polled).map(RetryReader.Replayed::input).orElse(polled);
    return new Delivery.Refused(
        new DeadLetterWriter(settings.deadLetters().maxBytes()).of(input, fault), fault);
  }
}
