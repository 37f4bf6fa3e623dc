package io.promptrank.record.event;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.Concept;
import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One document's result, as it is published.
 *
 * @param keyphrases with their offsets in {@code offsetUnit}
 * @param concepts the same
 * @param warnings codes, since an event that is read back may come from a later release
 * @param metadata the carried fields, by path
 * @param source null outside Kafka
 */
public record Event(
    String id,
    List<Keyphrase> keyphrases,
    List<Concept> concepts,
    String language,
    List<String> warnings,
    OffsetUnit offsetUnit,
    Map<String, JsonNode> metadata,
    Extraction.Provenance extractor,
    @Nullable Source source) {

  /** The input record. Its timestamp is in milliseconds since the epoch. */
  public record Source(String topic, int partition, long offset, long timestamp) {}

  public Event {
    keyphrases = List.copyOf(keyphrases);
    concepts = List.copyOf(concepts);
    warnings = List.copyOf(warnings);
  }
}
