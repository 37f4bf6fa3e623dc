package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.Markup;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.input.Characters;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.InputFormat;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.json.Json;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a record: plain text, JSON, Avro or Protobuf, framed or not. */
public final class RecordDecoder {

  private final InputSettings settings;
  private final Frames frames;
  private final DocumentDecoder documents;
  private final RecordIds ids;

  public RecordDecoder(RecordFormats formats) {
    this.settings = formats.input();
    this.frames = formats.frames();
    this.documents = new DocumentDecoder(settings.fields());
    this.ids = new RecordIds(formats, documents);
  }

  /** Every fault in the record gives {@link Outcome.Refused}. */
  public Content decode(InputRecord record) {
    return Content.of(() -> ids.settle(record, content(record)));
  }

  private Content content(InputRecord record) {
    byte[] value = record.value();
    return value == null
        ? new Outcome.Deleted(null, false)
        : decode(
            value,
            Frames.ofValue(record.headers()),
            record.source().topic() + "-value",
            () -> ids.ofDocument(record));
  }

  /** {@code fallbackId} is asked for the id of a document that has none of its own. */
  Content decode(
      byte[] value,
      byte @Nullable [] header,
      @Nullable String subject,
      Supplier<String> fallbackId) {
    if (value.length > settings.maxRecordBytes()) {
      throw Faults.tooLarge(value.length, settings.maxRecordBytes());
    }
    InputFormat format = settings.format();
    // Text in UTF-16 may open with a zero byte too.
    boolean plain =
        format == InputFormat.TEXT
            || (format != InputFormat.AVRO && settings.charset().name().matches("UTF-(16|32).*"));
    Optional<JsonNode> framed = plain ? Optional.empty() : frames.open(value, header, subject);
    if (framed.isPresent()) {
      return documents.decode(framed.get(), fallbackId);
    }
    if (format == InputFormat.AVRO) {
      throw Faults.malformed(
          "not Avro: it has neither a registry's prefix or header, nor a single-object marker.");
    }
    return decode(Characters.of(value, 0, settings.charset()), fallbackId);
  }

  /** For a record that is text or JSON. */
  Content decode(String content, Supplier<String> fallbackId) {
    InputFormat format = settings.format();
    if (format == InputFormat.TEXT) {
      return documents.decodeText(content, Markup.AUTO, fallbackId);
    }
    return format == InputFormat.JSON || Json.OPENING.matcher(content).lookingAt()
        ? documents.decode(Json.parseRecord(content), fallbackId)
        : documents.decodeUnknown(content, Markup.AUTO, fallbackId);
  }
}
