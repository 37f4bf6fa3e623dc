package io.promptrank.record.file;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one file, in one format. */
interface FileRecords {
  FileRecords NONE = () -> null;

  /** The next record, or null after the last. */
  @Nullable FileEntry next() throws IOException;

  static FileRecords only(FileEntry entry) {
    return new ArrayDeque<>(List.of(entry))::poll;
  }
}
