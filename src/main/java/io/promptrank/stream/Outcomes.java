package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.avro.EventAvro;
import io.promptrank.avro.Frames;
import io.promptrank.codec.Content;
import io.promptrank.codec.Decoded;
import io.promptrank.codec.Event;
import io.promptrank.codec.RecordDecoder;
import io.promptrank.codec.TopicFormats;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Warning;
import io.promptrank.topic.Letter;
import io.promptrank.topic.Position;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Decodes, extracts and encodes one input. Thread-safe, and without side effects but for a log
 * line.
 */
final class Outcomes {
  private final KeyphraseExtractor extractor;
  private final StreamSettings settings;
  private final TopicFormats formats;
  private final RecordDecoder decoder;
  private final Ids ids;
  private final DeadLetters deadLetters;

  Outcomes(KeyphraseExtractor extractor, StreamSettings settings) {
    this.extractor = extractor;
    this.settings = settings;
    this.formats = settings.formats();
    this.decoder = new RecordDecoder(formats.input(), formats.frames());
    this.ids = new Ids(decoder, formats);
    this.deadLetters = new DeadLetters(settings.deadLetters());
  }

  Outcome of(Input input) {
    try {
      byte[] value = input.value();
      Content content =
          value == null
              ? new Content.Deletion(null, false)
              : decoder.decode(
                  value, input.header(Frames.VALUE_HEADER), () -> ids.ofDocument(input));
      if (content instanceof Decoded decoded) {
        return extract(input, decoded);
      } else if (content instanceof Content.Deletion deletion) {
        return new Outcome.Tombstone(output(input, () -> ids.ofDeletion(input, deletion), null));
      } else if (content instanceof Content.SameText same
          && formats.output().enrichField() != null) {
        return new Outcome.PassedOn(output(input, same::id, same.row().toJson()));
      }
      return new Outcome.Skipped();
    } catch (InvalidDocumentException fault) {
      return refused(input, fault);
    }
  }

  Outcome refused(Input input, InvalidDocumentException fault) {
    return new Outcome.Refused(deadLetters.of(input, fault), fault);
  }

  private Outcome extract(Input input, Decoded decoded) {
    ids.compare(input, decoded.id());
    Extraction extraction = extractor.extract(decoded.document());
    Position at = input.position();
    var source = new Event.Source(at.topic(), at.partition(), at.offset(), input.timestamp());
    Event event = Event.of(decoded, extraction, formats.output(), source);
    byte[] value = formats.value(formats.output().record(event, decoded.row()));
    List<Warning> warnings =
        Stream.concat(decoded.warnings().stream(), extraction.warnings().stream())
            .distinct()
            .toList();
    return new Outcome.Extracted(
        output(input, decoded::id, value),
        new Extraction(
            extraction.keyphrases(), extraction.language(), warnings, extraction.extractor()));
  }

  private Record<byte[], byte[]> output(Input input, Supplier<String> id, byte @Nullable [] value) {
    boolean newKey = formats.keyedById() || input.key() == null;
    Headers headers = new RecordHeaders();
    input.headers().stream()
        .filter(header -> !Letter.isBookkeeping(header))
        .filter(header -> !namesSchema(header, "value") && !(newKey && namesSchema(header, "key")))
        .forEach(headers::add);
    EventAvro avro = formats.avro();
    if (avro != null && value != null) {
      avro.header().ifPresent(guid -> headers.add(Frames.VALUE_HEADER, guid));
    }
    byte[] key = newKey ? id.get().getBytes(UTF_8) : input.key();
    Record<byte[], byte[]> record =
        new Record<>(
            key, value, Timestamps.writable(input.timestamp(), settings.events()), headers);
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

  // With such a header, readers would decode what we wrote by the input's schema.
  private static boolean namesSchema(Header header, String part) {
    return header.key().equals("__" + part + "_schema_id")
        || header.key().startsWith("apicurio." + part + ".");
  }
}
