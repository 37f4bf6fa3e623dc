package io.promptrank.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.record.input.Faults;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.List;
import java.util.function.Supplier;

/**
 * Processes records for a sender who waits, and so needs exactly one {@link Reply} to each. Each
 * method takes the id for a document that has none. Thread-safe.
 */
public final class Replies {
  private final RecordProcessor processor;
  private final RecordDecoder records;
  private final DocumentDecoder documents;
  private final RecordOptions defaults;

  public Replies(RecordProcessor processor) {
    this(processor, new RecordDecoder(processor.formats()), RecordOptions.NONE);
  }

  private Replies(RecordProcessor processor, RecordDecoder records, RecordOptions defaults) {
    this.processor = processor;
    this.records = records;
    this.documents = new DocumentDecoder(processor.formats().input().fields());
    this.defaults = defaults;
  }

  /** With options for the documents that do not set them. */
  public Replies with(RecordOptions options) {
    return new Replies(processor, records, options);
  }

  /** To any value that a topic could have. It may ask the registry. */
  public Reply toBytes(byte[] value, String id) {
    return reply(
        () -> records.decode(value, null, null, () -> id),
        () -> idIn(new String(value, UTF_8), id));
  }

  /** To text or JSON, whichever it turns out to be. */
  public Reply toRecord(String value, String id) {
    return reply(() -> records.decode(value, () -> id), () -> idIn(value, id));
  }

  /** To an object, or to a string that is a text. */
  public Reply toJson(String json, String id) {
    return reply(() -> documents.decode(Json.parse(json), () -> id), () -> idIn(json, id));
  }

  public Reply toText(String text, Markup markup, String id) {
    return reply(() -> documents.decodeText(text, markup, () -> id), () -> id);
  }

  private Reply reply(Supplier<Content> decoding, Supplier<String> idOfUnread) {
    Content content = Content.of(() -> defaults.under(only(decoding.get())));
    Outcome outcome = processor.process(content);
    return outcome instanceof Outcome.Refused bad
        ? new Reply.Refusal(
            content instanceof Decoded read ? read.id() : idOfUnread.get(), bad.fault())
        : new Reply.Answer((Outcome.Extracted) outcome);
  }

  private static Decoded only(Content content) {
    List<Content> rows =
        content.parts().filter(part -> !(part instanceof Outcome.Deleted)).toList();
    if (rows.size() > 1) {
      throw Faults.malformed(
          rows.size() + " rows in one record, which has one answer. Send each row by itself.");
    }
    Content row = rows.isEmpty() ? content : rows.get(0);
    if (row instanceof Decoded read) {
      return read;
    }
    throw row instanceof Outcome.Refused bad
        ? bad.fault()
        : Faults.missingText("no document: it is null, a delete, or a change without new text.");
  }

  private String idIn(String json, String otherwise) {
    try {
      return Json.parse(json) instanceof ObjectNode fields
          ? new Row(fields).field(documents.paths().id()).flatMap(documents::id).orElse(otherwise)
          : otherwise;
    } catch (InvalidDocumentException unreadable) {
      return otherwise;
    }
  }
}
