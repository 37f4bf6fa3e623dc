package io.promptrank.codec;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads whole inputs, as a line for each entry: {@code id = text}, or a fault's message. */
final class Entries {
  private Entries() {}

  static List<String> piped(byte[] input, InputSettings settings) throws IOException {
    return of(
        DocumentReader.open(List.of(Path.of("-")), new ByteArrayInputStream(input), settings));
  }

  static List<String> of(DocumentReader reader) throws IOException {
    List<String> lines = new ArrayList<>();
    try (reader) {
      for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
        lines.add(
            entry instanceof FileEntry.Valid valid
                ? valid.decoded().id() + " = " + valid.decoded().document().fields().get(0).text()
                : ((FileEntry.Invalid) entry).message());
      }
    }
    return lines;
  }
}
