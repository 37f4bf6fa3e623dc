package io.promptrank.cli;

import io.promptrank.codec.DocumentReader;
import io.promptrank.codec.FileEntry;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.service.Publisher;
import java.io.IOException;

/** How many documents went from files to a topic, and how many could not. */
record Publication(long sent, long refused) {

  /** Sends every good document and reports each bad one. Closes the publisher, to flush it. */
  static Publication of(DocumentReader reader, Publisher publisher, Terminal terminal)
      throws IOException {
    long sent = 0;
    long refused = 0;
    try (publisher) {
      for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
        if (send(entry, reader, publisher) instanceof FileEntry.Invalid bad) {
          terminal.error(bad.message());
          refused++;
        } else {
          sent++;
        }
      }
    }
    return new Publication(sent, refused);
  }

  /** Gives the entry back, as an invalid one if the topic refuses it. */
  private static FileEntry send(FileEntry entry, DocumentReader reader, Publisher publisher)
      throws IOException {
    try {
      if (entry instanceof FileEntry.Valid valid) {
        publisher.send(valid.decoded().id(), reader.recordValue(valid.decoded()));
      }
      return entry;
    } catch (InvalidDocumentException e) {
      return new FileEntry.Invalid(entry.location(), e);
    }
  }

  String summary(String topic) {
    return "Published %d document%s to \"%s\".".formatted(sent, sent == 1 ? "" : "s", topic)
        + (refused == 0 ? "" : " Left out: " + refused + ".");
  }
}
