package io.promptrank.record.file;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.Content;
import io.promptrank.record.Outcome;

/**
 * What {@link DocumentReader} found at one place. Without an id of its own, a document's id is its
 * location.
 *
 * @param location the file's path and, in JSON or CSV, the line that the record starts on: {@code
 *     news.jsonl:12}
 */
public record FileEntry(String location, Content content) {
  FileEntry(String location, InvalidDocumentException fault) {
    this(location, new Outcome.Refused(fault));
  }

  /** The place and a fault there, on one line. */
  public String describe(InvalidDocumentException fault) {
    return location + ": " + fault.getMessage();
  }
}
