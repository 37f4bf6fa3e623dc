package io.promptrank.stream;

import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import java.util.List;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** What is written for one input, and what its listener is told. */
sealed interface Delivery {
  /** An outcome that goes to a topic. */
  sealed interface Written extends Delivery {
    /** It is known to fit its topic. */
    Record<byte[], byte[]> record();
  }

  record Extracted(Record<byte[], byte[]> record, Extraction extraction) implements Written {}

  record Tombstone(Record<byte[], byte[]> record) implements Written {}

  record Refused(Record<byte[], byte[]> record, InvalidDocumentException fault)
      implements Written {}

  /** A row whose text did not change, without that text and without an event. */
  record PassedOn(Record<byte[], byte[]> record) implements Written {}

  record Skipped() implements Delivery {}

  /** For a record that holds several rows: one for each, in order. */
  record Several(List<Delivery> rows) implements Delivery {}

  /** That of a replayed input, unless a record with its key came after offset {@code checked}. */
  record Retried(Delivery outcome, byte @Nullable [] key, long checked) implements Delivery {}
}
