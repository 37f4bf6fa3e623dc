package io.promptrank.record.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.record.json.Row;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is left of a value once its envelopes are off. An id is null if the value gives none. */
public sealed interface Change {
  /** A row as it is now. */
  record Written(Row row, @Nullable JsonNode id) implements Change {}

  /** A row, or a part of one, without the text, which did not change. */
  record SameText(Row row, @Nullable JsonNode id) implements Change {}

  /** {@code whole} says that the id is from the old row itself, and is no column's default. */
  record Deleted(@Nullable JsonNode id, boolean whole) implements Change {}

  /** An update of the id's column, among others. */
  record Renamed(JsonNode oldId, Change row) implements Change {}

  /** Each row is opened when it is asked for, so that a fault in one spares the others. */
  record Batch(List<Supplier<Change>> rows) implements Change {}

  record NoRow() implements Change {}
}
