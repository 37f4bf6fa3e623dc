package io.promptrank.codec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Warning;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One document's result, as it is published.
 *
 * @param keyphrases with their offsets in {@code offsetUnit}
 * @param warnings codes, since an event that is read back may come from a later release
 * @param metadata the carried fields, by path
 * @param source null outside Kafka
 */
public record Event(
    String id,
    List<Keyphrase> keyphrases,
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
    warnings = List.copyOf(warnings);
  }

  /** The event for what was extracted from {@code input}, with the warnings of both. */
  public static Event of(
      Decoded input, Extraction extraction, OutputSettings output, @Nullable Source source) {
    OffsetUnit unit = output.offsetUnit();
    List<Keyphrase> keyphrases = extraction.keyphrases();
    if (unit == OffsetUnit.CODE_POINT) {
      keyphrases =
          keyphrases.stream().map(new CodePointOffsets(input.document())::convert).toList();
    }
    List<String> warnings =
        Stream.concat(input.warnings().stream(), extraction.warnings().stream())
            .distinct()
            .map(Warning::code)
            .toList();
    Map<String, JsonNode> metadata = new LinkedHashMap<>();
    output
        .carry()
        .forEach(
            path -> metadata.put(path, input.row().field(path).orElse(NullNode.getInstance())));
    return new Event(
        input.id(),
        keyphrases,
        extraction.language(),
        warnings,
        unit,
        metadata,
        extraction.extractor(),
        source);
  }
}
