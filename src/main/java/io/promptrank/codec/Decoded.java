package io.promptrank.codec;

import io.promptrank.document.Document;
import io.promptrank.document.Warning;
import java.util.List;

/**
 * A record that has been read.
 *
 * @param warnings those that arose from reading it; extraction may add others
 * @param row all of its fields; plain text makes a row of one text field
 */
public record Decoded(String id, Document document, List<Warning> warnings, Row row)
    implements Content {
  public Decoded {
    warnings = List.copyOf(warnings);
  }
}
