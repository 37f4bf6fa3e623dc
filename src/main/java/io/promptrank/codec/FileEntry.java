package io.promptrank.codec;

import io.promptrank.document.InvalidDocumentException;

/** What {@link DocumentReader} found at one place: a document, or why there is none. */
public sealed interface FileEntry {
  /**
   * The file's path and, in JSON or CSV, the line that the record starts on: {@code news.jsonl:12}.
   */
  String location();

  /** A document. Without an id of its own, its id is its location. */
  record Valid(String location, Decoded decoded) implements FileEntry {}

  /** A change event that brings no text. */
  record Textless(String location, Content content) implements FileEntry {}

  /** A record, or a whole file, that cannot be read. */
  record Invalid(String location, InvalidDocumentException fault) implements FileEntry {
    /** The place and the fault, on one line. */
    public String message() {
      return location + ": " + fault.getMessage();
    }
  }
}
