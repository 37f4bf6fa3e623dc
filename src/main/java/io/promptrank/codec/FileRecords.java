package io.promptrank.codec;

import io.promptrank.document.InvalidDocumentException;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The records of one file, in one format. */
interface FileRecords {
  /** The next record, or null after the last. */
  @Nullable FileEntry next() throws IOException;

  static FileEntry entry(String location, Supplier<Decoded> decoding) {
    try {
      return new FileEntry.Valid(location, decoding.get());
    } catch (InvalidDocumentException e) {
      return new FileEntry.Invalid(location, e);
    }
  }
}
