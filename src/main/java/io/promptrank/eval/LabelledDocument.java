package io.promptrank.eval;

import io.promptrank.document.Document;
import java.util.List;

/**
 * A document, and the keyphrases that it should get.
 *
 * @param labels as they were written; one that is repeated counts twice in recall, as in the paper
 */
public record LabelledDocument(String id, Document document, List<String> labels) {
  public LabelledDocument {
    labels = List.copyOf(labels);
  }
}
