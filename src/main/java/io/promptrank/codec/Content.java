package io.promptrank.codec;

import org.jspecify.annotations.Nullable;

/** What a record turns out to hold: a document, or a change to a table that brings no text. */
public sealed interface Content permits Decoded, Content.Deletion, Content.SameText, Content.NoRow {
  /**
   * A row is gone.
   *
   * @param id null if the record's value does not give it
   * @param whole whether the value has the old row's text, and so more than its key's columns
   */
  record Deletion(@Nullable String id, boolean whole) implements Content {}

  /** A row has changed, and its text was left out since that has not. */
  record SameText(String id, Row row) implements Content {}

  /** A change event about no one row: a truncation or a message. */
  record NoRow() implements Content {}
}
