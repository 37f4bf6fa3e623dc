package io.promptrank.lab.labels;

import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * A document, and the keyphrases that it should get.
 *
 * @param location its file and line
 * @param labels as they were written; one that is repeated counts twice in recall, as in the paper
 */
public record LabelledDocument(String id, String location, Document document, List<String> labels) {
  /** Does work on it. A fault in the document stops the whole job, with its location. */
  public <T> T attempt(Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidDocumentException e) {
      throw new UncheckedIOException(new IOException(location + ": " + e.getMessage(), e));
    }
  }
}
