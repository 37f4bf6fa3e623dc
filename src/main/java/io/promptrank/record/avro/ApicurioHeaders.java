package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the headers of Apicurio's serializers say, where Confluent's have a single one.
 *
 * @param schema such as {@code globalIds/7}
 * @param message the name of a Protobuf message, or nothing
 */
record ApicurioHeaders(String schema, String message) {
  private static final byte GLOBAL = 'g';
  private static final byte CONTENT = 'c';

  /**
   * Those of the {@code key} or the {@code value}, as one: the kind of id, the id, and the message.
   * Null if there are none, or the record is in Avro's JSON encoding, which reads as JSON.
   */
  static byte @Nullable [] joined(Function<String, byte @Nullable []> headers, String part) {
    byte[] global = headers.apply("apicurio." + part + ".globalId");
    byte[] id = global != null ? global : headers.apply("apicurio." + part + ".contentId");
    if (id == null
        || id.length != Long.BYTES
        || Arrays.equals(headers.apply("apicurio." + part + ".encoding"), "JSON".getBytes(UTF_8))) {
      return null;
    }
    byte[] message =
        requireNonNullElse(
            headers.apply("apicurio.protobuf.type" + (part.equals("key") ? ".key" : "")),
            new byte[0]);
    return ByteBuffer.allocate(1 + Long.BYTES + message.length)
        .put(global != null ? GLOBAL : CONTENT)
        .put(id)
        .put(message)
        .array();
  }

  /** Empty if the header was not {@link #joined}. */
  static Optional<ApicurioHeaders> in(byte[] header) {
    if (header.length <= Long.BYTES || (header[0] != GLOBAL && header[0] != CONTENT)) {
      return Optional.empty();
    }
    ByteBuffer rest = ByteBuffer.wrap(header);
    String schema = (rest.get() == GLOBAL ? "globalIds/" : "contentIds/") + rest.getLong();
    return Optional.of(new ApicurioHeaders(schema, UTF_8.decode(rest).toString()));
  }
}
