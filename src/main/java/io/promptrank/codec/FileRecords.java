package io.promptrank.codec;

import io.promptrank.document.InvalidDocumentException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The records of one file, in one format. */
interface FileRecords {
  FileRecords NONE = () -> null;

  /** The next record, or null after the last. */
  @Nullable FileEntry next() throws IOException;

  /** A file of which nothing can be read. */
  static FileRecords refused(String name, InvalidDocumentException fault) {
    return new ArrayDeque<FileEntry>(List.of(new FileEntry.Invalid(name, fault)))::poll;
  }

  static FileEntry entry(String location, Supplier<Content> decoding) {
    try {
      Content content = decoding.get();
      return content instanceof Decoded decoded
          ? new FileEntry.Valid(location, decoded)
          : new FileEntry.Textless(location, content);
    } catch (InvalidDocumentException e) {
      return new FileEntry.Invalid(location, e);
    }
  }
}
