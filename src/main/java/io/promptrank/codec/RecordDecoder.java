package io.promptrank.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.promptrank.avro.Frames;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the keys and values of a topic: plain text, JSON or Avro, framed or not. */
public final class RecordDecoder {
  /**
   * What a key says of its document.
   *
   * @param id the key itself if it is text or a number, or its id field if it is a struct
   * @param text the key's bytes, if they are text
   * @param struct whether it has fields
   */
  public record Key(@Nullable String id, @Nullable String text, boolean struct) {}

  private final InputSettings settings;
  private final Frames frames;
  private final DocumentDecoder documents;

  public RecordDecoder(InputSettings settings, Frames frames) {
    this.settings = settings;
    this.frames = frames;
    this.documents = new DocumentDecoder(settings);
  }

  /**
   * Decodes a value.
   *
   * @param header the header that names its schema
   * @param fallbackId asked for the id of a document that has none of its own
   * @throws InvalidDocumentException for every fault in the value
   */
  public Content decode(byte[] value, byte @Nullable [] header, Supplier<String> fallbackId) {
    if (value.length > settings.maxRecordBytes()) {
      throw Faults.tooLarge(value.length, settings.maxRecordBytes());
    }
    InputFormat format = settings.format();
    // Text in UTF-16 may open with a zero byte too.
    boolean plain =
        format == InputFormat.TEXT
            || (format != InputFormat.AVRO && settings.charset().name().matches("UTF-(16|32).*"));
    Optional<JsonNode> framed = plain ? Optional.empty() : framed(value, header);
    if (framed.isPresent()) {
      return documents.decode(framed.get(), fallbackId);
    }
    if (format == InputFormat.AVRO) {
      throw Faults.malformed(
          "not Avro: it has neither a registry's prefix or header, nor a single-object marker.");
    }
    String content = Characters.of(value, 0, settings.charset());
    return format == InputFormat.JSON
            || (format == InputFormat.AUTO && Json.OPENING.matcher(content).lookingAt())
        ? documents.decode(Json.parseObject(content), fallbackId)
        : documents.decodeText(content, Markup.AUTO, fallbackId);
  }

  private Optional<JsonNode> framed(byte[] bytes, byte @Nullable [] header) {
    return frames
        .open(bytes, header)
        .map(
            payload ->
                payload instanceof Frames.Payload.Json json
                    ? Json.parse(Characters.of(bytes, json.start(), UTF_8))
                    : ((Frames.Payload.Avro) payload).value());
  }

  /** Decodes a key. One that cannot be read says nothing, and is no fault. */
  public Key key(byte @Nullable [] key, byte @Nullable [] header) {
    if (key == null) {
      return new Key(null, null, false);
    }
    String text = header == null ? text(key) : null;
    JsonNode value;
    try {
      value =
          text == null
              ? framed(key, header).orElse(NullNode.getInstance())
              : text.startsWith("{") || text.startsWith("\"")
                  ? Json.parse(text)
                  : TextNode.valueOf(text);
    } catch (InvalidDocumentException e) {
      return new Key(text, text, false);
    }
    if (Envelopes.payload(value) instanceof ObjectNode struct) {
      return new Key(documents.id(new Row(struct)).orElse(null), text, true);
    }
    JsonNode scalar = Envelopes.payload(value);
    return new Key(scalar.isTextual() || scalar.isNumber() ? scalar.asText() : null, text, false);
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
