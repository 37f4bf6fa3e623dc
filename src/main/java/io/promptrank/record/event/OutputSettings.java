package io.promptrank.record.event;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is written for a document.
 *
 * @param carry the paths of the fields that go into an event's metadata
 * @param enrichField the field under which the event is added to its row; null for the event alone
 */
public record OutputSettings(
    OffsetUnit offsetUnit, List<String> carry, @Nullable String enrichField) {
  public static final OutputSettings DEFAULT =
      new OutputSettings(OffsetUnit.CODE_POINT, List.of(), null);

  public OutputSettings {
    carry = List.copyOf(carry);
  }
}
