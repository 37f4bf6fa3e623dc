package io.promptrank.record.file;

import io.promptrank.document.Markup;
import io.promptrank.record.Decoded;
import io.promptrank.record.Outcome;
import io.promptrank.record.input.InputSettings;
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
        new DocumentReader(
            List.of(Path.of("-")), new ByteArrayInputStream(input), settings, Markup.AUTO));
  }

  static List<String> of(DocumentReader reader) throws IOException {
    List<String> lines = new ArrayList<>();
    try (reader) {
      for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
        lines.add(
            entry.content() instanceof Decoded read
                ? read.id() + " = " + read.document().fields().get(0).text()
                : entry.describe(((Outcome.Refused) entry.content()).fault()));
      }
    }
    return lines;
  }
}
