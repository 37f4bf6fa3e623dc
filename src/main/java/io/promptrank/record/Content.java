package io.promptrank.record;

import io.promptrank.document.InvalidDocumentException;
import java.util.function.Supplier;

/** What a record turns out to hold: a document, or else what is already its outcome. */
public sealed interface Content
    permits Decoded, Outcome.Deleted, Outcome.SameText, Outcome.NoRow, Outcome.Refused {
  /** What {@code decoding} gives, or its fault. */
  static Content of(Supplier<Content> decoding) {
    try {
      return decoding.get();
    } catch (InvalidDocumentException fault) {
      return new Outcome.Refused(fault);
    }
  }
}
