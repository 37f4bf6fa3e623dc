package io.promptrank.codec;

import org.jspecify.annotations.Nullable;

/** What a record turns out to hold: a document, or a change to a table that brings no text. */
public sealed interface Content permits Decoded, Content.Deletion, Content.SameText, Content.NoRow {
  /** A row is gone. Its id is null if the record's value does not give it. */
  record Deletion(@Nullable String id) implements Content {}

  /** A row has changed, and its text was left out since that has not. */
  record SameText(String id, Row row) implements Content {}

  /** A change event about no one row: a truncation or a message. */
  record NoRow() implements Content {}
}
