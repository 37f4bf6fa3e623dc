package io.promptrank.stream;

import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import org.apache.kafka.streams.processor.api.Record;

/** What becomes of one input. */
sealed interface Outcome {
  /** The record to write, which is known to fit its topic. */
  Record<byte[], byte[]> record();

  record Extracted(Record<byte[], byte[]> record, Extraction extraction) implements Outcome {}

  record Tombstone(Record<byte[], byte[]> record) implements Outcome {}

  record Refused(Record<byte[], byte[]> record, InvalidDocumentException fault)
      implements Outcome {}
}
