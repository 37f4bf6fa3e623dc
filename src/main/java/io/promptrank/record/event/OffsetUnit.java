package io.promptrank.record.event;

import com.fasterxml.jackson.annotation.JsonValue;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import java.util.Locale;

/** What the offsets in an event count. */
public enum OffsetUnit {
  /** As Python indexes a string. */
  CODE_POINT,
  /** As Java and JavaScript index a string. */
  UTF16;

  /** The name in an event. */
  @JsonValue
  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** A document's result, with its offsets in this unit. */
  public Extraction convert(Extraction found, Document document) {
    return this == UTF16 ? found : new CodePointOffsets(document).convert(found);
  }
}
