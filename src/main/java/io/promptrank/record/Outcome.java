package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.extract.Analysis;
import io.promptrank.record.event.Event;
import io.promptrank.record.json.Row;
import org.jspecify.annotations.Nullable;

/** What becomes of one record. */
public sealed interface Outcome {
  /**
   * A document and its event.
   *
   * @param extraction with all of the event's warnings
   * @param json the event, or the row that it enriches
   * @param analysis null where the processor was given an extractor and no pipeline
   */
  record Extracted(
      Decoded input, Extraction extraction, Event event, JsonNode json, @Nullable Analysis analysis)
      implements Outcome {}

  /**
   * A document is gone.
   *
   * @param id null if the record does not give it, and its output needs none
   * @param whole whether the value has the old row's text, and so more than its key's columns
   */
  record Deleted(@Nullable String id, boolean whole) implements Outcome, Content {}

  /** A row has changed, and its text was left out since that has not. */
  record SameText(String id, Row row) implements Outcome, Content {}

  /** A change event about no one row: a truncation or a message. */
  record NoRow() implements Outcome, Content {}

  /** A fault in the record itself. */
  record Refused(InvalidDocumentException fault) implements Outcome, Content {}
}
