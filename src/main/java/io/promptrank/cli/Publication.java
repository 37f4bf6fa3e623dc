package io.promptrank.cli;

import io.promptrank.codec.Content;
import io.promptrank.codec.DocumentReader;
import io.promptrank.codec.FileEntry;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.service.Publisher;
import java.io.IOException;

/** How many records went from files to a topic, and how many did not. */
final class Publication {
  private long documents;
  private long tombstones;
  private long textless;
  private long refused;

  private Publication() {}

  /** Sends every good document and reports each bad one. Closes the publisher, to flush it. */
  static Publication of(DocumentReader reader, Publisher publisher, Terminal terminal)
      throws IOException {
    Publication publication = new Publication();
    try (publisher) {
      for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
        if (publication.send(entry, reader, publisher) instanceof FileEntry.Invalid bad) {
          terminal.error(bad.message());
          publication.refused++;
        }
      }
    }
    return publication;
  }

  /** Gives the entry back, as an invalid one if the topic refuses it. */
  private FileEntry send(FileEntry entry, DocumentReader reader, Publisher publisher)
      throws IOException {
    try {
      if (entry instanceof FileEntry.Valid valid) {
        publisher.send(valid.decoded().id(), reader.recordValue(valid.decoded()));
        documents++;
      } else if (entry instanceof FileEntry.Textless change) {
        String deleted =
            change.content() instanceof Content.Deletion deletion ? deletion.id() : null;
        if (deleted == null) {
          textless++;
        } else {
          publisher.send(deleted, null);
          tombstones++;
        }
      }
      return entry;
    } catch (InvalidDocumentException e) {
      return new FileEntry.Invalid(entry.location(), e);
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
        + (textless == 0 ? "" : " Changes without new text, not sent: " + textless + ".")
        + (refused == 0 ? "" : " Left out: " + refused + ".");
  }
}
