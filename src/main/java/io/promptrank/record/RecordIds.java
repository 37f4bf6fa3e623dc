package io.promptrank.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.envelope.Keys;
import io.promptrank.record.event.Event;
import io.promptrank.record.json.Json;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the id of a record whose value has none. Where ids are the output's keys, a guess would
 * leave a sink with a second copy of a document or delete the wrong one, so it is a fault instead.
 */
final class RecordIds {
  private static final Logger LOG = LoggerFactory.getLogger(RecordIds.class);

  /**
   * What a key says of its document.
   *
   * @param id the key itself if it is text or a number, or its id field if it is a struct
   * @param text the key's bytes, if they are text
   * @param struct whether it has fields
   */
  private record Key(@Nullable String id, @Nullable String text, boolean struct) {}

  private final AtomicBoolean warned = new AtomicBoolean();
  private final RecordFormats formats;
  private final DocumentDecoder documents;

  RecordIds(RecordFormats formats, DocumentDecoder documents) {
    this.formats = formats;
    this.documents = documents;
  }

  String ofDocument(InputRecord record) {
    Key key = key(record);
    if (key.id() == null && key.struct() && formats.keyedById()) {
      throw missingId();
    }
    return key.id() != null ? key.id() : key.text() != null ? key.text() : place(record);
  }

  /** Gives a document its source, and a deletion the id that its tombstone is to be keyed by. */
  Content settle(InputRecord record, Content content) {
    if (content instanceof Outcome.Rows batch) {
      return new Outcome.Rows(batch.rows().stream().map(row -> settleRow(record, row)).toList());
    } else if (content instanceof Outcome.Renamed) {
      return settleRow(record, content);
    } else if (content instanceof Decoded read) {
      compare(record, read.id());
      return settleRow(record, read);
    }
    return content instanceof Outcome.Deleted deleted
            && (formats.keyedById() || record.key() == null)
        ? new Outcome.Deleted(ofDeletion(record, deleted), deleted.whole())
        : content;
  }

  /** Without regard to the key. */
  private static Content settleRow(InputRecord record, Content row) {
    if (row instanceof Decoded read) {
      return new Decoded(read.id(), read.document(), read.warnings(), read.row(), record.source());
    } else if (row instanceof Outcome.Renamed renamed) {
      return new Outcome.Renamed(renamed.oldId(), settleRow(record, renamed.row()));
    } else if (row instanceof Outcome.Deleted deleted && deleted.id() == null) {
      return new Outcome.Refused(
          new InvalidDocumentException(
              "missing_id",
              "a delete of a row with no id and no primary key. Name its column with --id-field."));
    }
    return row;
  }

  private String ofDeletion(InputRecord record, Outcome.Deleted deletion) {
    Key key = key(record);
    // A struct is the table's own key, while the old row may hold defaults for its other columns.
    if (key.id() != null && (key.struct() || deletion.id() == null)) {
      return key.id();
    } else if (deletion.id() != null && (deletion.whole() || !key.struct())) {
      return deletion.id();
    } else if (record.key() != null) {
      throw missingId();
    }
    return place(record);
  }

  /** Warns, once, if a tombstone with this record's key would delete another id. */
  private void compare(InputRecord record, String id) {
    String named = formats.keyedById() && !warned.get() ? key(record).id() : null;
    if (named != null && !named.equals(id) && !warned.getAndSet(true)) {
      Event.Source at = record.source();
      LOG.warn(
          "The key of {}-{}@{} is not its id. Under --output-key id, tombstones take their id from the key.",
          at.topic(),
          at.partition(),
          at.offset());
    }
  }

  private InvalidDocumentException missingId() {
    return new InvalidDocumentException(
        "missing_id",
        "neither its value nor its key gives a field \"%s\", which --output-key id needs. Name the key's column with --id-field."
            .formatted(formats.input().fields().id()));
  }

  private static String place(InputRecord record) {
    Event.Source at = record.source();
    return at.topic() + "-" + at.partition() + "-" + at.offset();
  }

  /** Decodes a key. One that cannot be read says nothing, and is no fault. */
  private Key key(InputRecord record) {
    byte[] key = record.key();
    byte[] header = Frames.ofKey(record.headers());
    if (key == null) {
      return new Key(null, null, false);
    }
    String text = header == null ? text(key) : null;
    String subject = record.source().topic() + "-key";
    JsonNode value;
    try {
      value =
          text == null
              ? formats.frames().open(key, header, subject).orElse(NullNode.getInstance())
              : text.startsWith("{") || text.startsWith("\"")
                  ? Json.parse(text)
                  : TextNode.valueOf(text);
    } catch (InvalidDocumentException e) {
      return new Key(text, text, false);
    }
    JsonNode payload = Keys.payload(value);
    if (payload instanceof ObjectNode struct) {
      JsonNode id = Keys.field(struct, formats.input().fields().id()).orElse(null);
      return new Key(documents.id(id).orElse(null), text, true);
    }
    boolean scalar = payload.isTextual() || payload.isNumber() || payload.isBinary();
    return new Key(scalar ? payload.asText() : null, text, false);
  }

  private static @Nullable String text(byte[] key) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(key)).toString();
      // A serialised number or a registry prefix is often valid UTF-8, but for its zero bytes.
      return text.isEmpty() || text.chars().anyMatch(Character::isISOControl) ? null : text;
    } catch (CharacterCodingException binary) {
      return null;
    }
  }
}
