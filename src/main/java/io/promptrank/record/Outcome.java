package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.extract.Analysis;
import io.promptrank.record.event.Event;
import io.promptrank.record.json.Row;
import java.util.List;
import java.util.stream.Stream;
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

  /** A change event about no one row: a truncation, a message or a change of schema. */
  record NoRow() implements Outcome, Content {}

  /** An update that gave a row another id. The row is still to be processed. */
  record Renamed(String oldId, Content row) implements Outcome, Content {
    @Override
    public Stream<Content> parts() {
      return Stream.of(new Deleted(oldId, true), row);
    }
  }

  /**
   * A record of a kind that may hold several rows, so that its key is no one row's. Each is still
   * to be processed.
   */
  record Rows(List<Content> rows) implements Outcome, Content {
    @Override
    public Stream<Content> parts() {
      return rows.stream().flatMap(Content::parts);
    }
  }

  /** A fault in the record itself. */
  record Refused(InvalidDocumentException fault) implements Outcome, Content {}
}
