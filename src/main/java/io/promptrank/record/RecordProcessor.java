package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Warning;
import io.promptrank.extract.Analysis;
import io.promptrank.extract.Cores;
import io.promptrank.extract.Pipeline;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.EventJson;
import io.promptrank.record.event.OutputSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record in, one outcome out, wherever the record came from. A fault in the data is an outcome;
 * an exception is a fault in the environment. Thread-safe.
 */
public final class RecordProcessor {
  private final RecordFormats formats;
  private final RecordDecoder decoder;
  private final Function<Decoded, Outcome> extract;
  private final @Nullable Cores cores;

  public RecordProcessor(RecordFormats formats, Pipeline pipeline) {
    this.cores = pipeline.cores();
    this.formats = formats;
    this.decoder = new RecordDecoder(formats);
    this.extract =
        input -> {
          Analysis analysis = pipeline.analyse(input.document());
          return extracted(input, analysis.extraction(), analysis);
        };
  }

  /** For a library's user, whose extractor keeps its pipeline to itself. */
  public RecordProcessor(RecordFormats formats, Function<Document, Extraction> extractor) {
    this.cores = null;
    this.formats = formats;
    this.decoder = new RecordDecoder(formats);
    this.extract = input -> extracted(input, extractor.apply(input.document()), null);
  }

  public Outcome process(InputRecord record) {
    return process(decoder.decode(record));
  }

  /** For a record of a file, which is decoded as it is cut out. */
  public Outcome process(Content content) {
    try {
      return content instanceof Decoded input ? extract.apply(input) : (Outcome) content;
    } catch (InvalidDocumentException fault) {
      return new Outcome.Refused(fault);
    }
  }

  /** Runs while the pipeline, if it is known, works for nobody else. */
  public <T> T alone(Supplier<T> work) {
    return cores == null ? work.get() : cores.alone(work);
  }

  public RecordFormats formats() {
    return formats;
  }

  private Outcome extracted(Decoded input, Extraction found, @Nullable Analysis analysis) {
    OutputSettings output = formats.output();
    List<Warning> warnings =
        Stream.concat(input.warnings().stream(), found.warnings().stream()).distinct().toList();
    Extraction extraction =
        new Extraction(
            found.keyphrases(), found.concepts(), found.language(), warnings, found.extractor());
    Map<String, JsonNode> metadata = new LinkedHashMap<>();
    for (String path : output.carry()) {
      JsonNode value = input.row().field(path).orElse(NullNode.getInstance());
      metadata.put(path, value.isBinary() ? TextNode.valueOf(value.asText()) : value);
    }
    Extraction converted = output.offsetUnit().convert(found, input.document());
    Event event =
        new Event(
            input.id(),
            converted.keyphrases(),
            converted.concepts(),
            found.language(),
            warnings.stream().map(Warning::code).toList(),
            output.offsetUnit(),
            metadata,
            found.extractor(),
            input.source());
    JsonNode json = EventJson.tree(event);
    String field = output.enrichField();
    return new Outcome.Extracted(
        input, extraction, event, field == null ? json : input.row().with(field, json), analysis);
  }
}
