package io.promptrank.cli;

import io.promptrank.cli.console.Terminal;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.admin.Publisher;
import io.promptrank.record.Content;
import io.promptrank.record.Decoded;
import io.promptrank.record.Outcome;
import io.promptrank.record.file.DocumentReader;
import io.promptrank.record.file.FileEntry;
import java.io.IOException;

/** How many records went from files to a topic, and how many did not. */
final class Publication {
  private long documents;
  private long tombstones;
  private long nameless;
  private long textless;
  private long refused;

  /** Sends every good document and reports each bad one. Closes the publisher, to flush it. */
  Publication(DocumentReader reader, Publisher publisher, Terminal terminal) throws IOException {
    try (publisher) {
      for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
        try {
          send(entry.content(), reader, publisher);
        } catch (InvalidDocumentException e) {
          terminal.error(entry.describe(e));
          refused++;
        }
      }
    }
  }

  private void send(Content content, DocumentReader reader, Publisher publisher)
      throws IOException {
    if (content instanceof Decoded decoded) {
      publisher.send(decoded.id(), reader.recordValue(decoded));
      documents++;
    } else if (content instanceof Outcome.Refused bad) {
      throw bad.fault();
    } else if (content instanceof Outcome.Deleted deleted && deleted.id() != null) {
      publisher.send(deleted.id(), null);
      tombstones++;
    } else if (content instanceof Outcome.Deleted) {
      nameless++;
    } else {
      textless++;
    }
  }

  long documents() {
    return documents;
  }

  long refused() {
    return refused;
  }

  String summary(String topic) {
    return "Published %d document%s to \"%s\"."
            .formatted(documents, documents == 1 ? "" : "s", topic)
        + (tombstones == 0 ? "" : " Tombstones: " + tombstones + ".")
        + (nameless == 0 ? "" : " Deletes without an id, not sent: " + nameless + ".")
        + (textless == 0 ? "" : " Changes without new text, not sent: " + textless + ".")
        + (refused == 0 ? "" : " Left out: " + refused + ".");
  }
}
