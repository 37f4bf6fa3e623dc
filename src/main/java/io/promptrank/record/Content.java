package io.promptrank.record;

import io.promptrank.document.InvalidDocumentException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a record turns out to hold: a document, or else what is already its outcome. */
public sealed interface Content
    permits Decoded,
        Outcome.Deleted,
        Outcome.SameText,
        Outcome.NoRow,
        Outcome.Refused,
        Outcome.Renamed,
        Outcome.Rows {
  /** What {@code decoding} gives, or its fault. */
  static Content of(Supplier<Content> decoding) {
    try {
      return decoding.get();
    } catch (InvalidDocumentException fault) {
      return new Outcome.Refused(fault);
    }
  }

  /** The documents, deletions and faults in it, in order. */
  default Stream<Content> parts() {
    return Stream.of(this);
  }
}
