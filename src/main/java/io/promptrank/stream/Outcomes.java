package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.codec.Decoded;
import io.promptrank.codec.DocumentDecoder;
import io.promptrank.codec.Event;
import io.promptrank.codec.EventJson;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Decodes, extracts and encodes one input. Thread-safe, and without side effects. */
final class Outcomes {
  private final KeyphraseExtractor extractor;
  private final StreamSettings settings;
  private final DocumentDecoder decoder;
  private final DeadLetters deadLetters;

  Outcomes(KeyphraseExtractor extractor, StreamSettings settings) {
    this.extractor = extractor;
    this.settings = settings;
    this.decoder = new DocumentDecoder(settings.input());
    this.deadLetters = new DeadLetters(settings.deadLetters());
  }

  Outcome of(Input input) {
    try {
      byte[] value = input.value();
      return value == null
          ? new Outcome.Tombstone(output(input, input.defaultId(), null))
          : extract(input, decoder.decode(value, input.defaultId()));
    } catch (InvalidDocumentException fault) {
      return new Outcome.Refused(deadLetters.of(input, fault), fault);
    }
  }

  private Outcome extract(Input input, Decoded decoded) {
    Extraction extraction = extractor.extract(decoded.document());
    Input.Position at = input.position();
    var source = new Event.Source(at.topic(), at.partition(), at.offset(), input.timestamp());
    Event event = Event.of(decoded, extraction, settings.offsetUnit(), source);
    return new Outcome.Extracted(output(input, decoded.id(), EventJson.write(event)), extraction);
  }

  private Record<byte[], byte[]> output(Input input, String id, byte @Nullable [] value) {
    Record<byte[], byte[]> record =
        new Record<>(
            input.key() != null ? input.key() : id.getBytes(UTF_8),
            value,
            Timestamps.writable(input.timestamp()),
            new RecordHeaders(input.headers().stream().filter(h -> !namesValueSchema(h)).toList()));
    Sink events = settings.events();
    if (!events.takes(record)) {
      throw new InvalidDocumentException(
          "too_large",
          "its event is %d bytes, over the limit of %d for topic \"%s\"."
                  .formatted(Sink.sizeOf(record), events.maxBytes(), events.topic())
              + " Lower top_k, or raise the topic's max.message.bytes and --max-record-bytes.");
    }
    return record;
  }

  // With such a header, readers would decode the event by the input's schema.
  private static boolean namesValueSchema(Header header) {
    return header.key().equals("__value_schema_id") || header.key().startsWith("apicurio.value.");
  }
}
