package io.promptrank.kafka.client;

import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Gives a record's bytes, unless a copy would endanger the heap. No limit of Kafka's bounds a
 * record once it is decompressed.
 */
final class BoundedDeserializer implements Deserializer<byte[]> {
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

  /** Marks a record whose key or value was left out. No producer can send one. */
  record Oversize(int bytes) implements Header {
    @Override
    public String key() {
      return TopicRecord.OVERSIZE;
    }

    @Override
    public byte[] value() {
      return new byte[0];
    }
  }

  @Override
  public byte[] deserialize(String topic, byte[] data) {
    return data;
  }

  @Override
  public byte @Nullable [] deserialize(String topic, Headers headers, @Nullable ByteBuffer data) {
    // Until it is read, a header holds on to all of its record.
    headers.forEach(Header::value);
    if (data != null && data.remaining() > MOST_BYTES) {
      headers.add(new Oversize(data.remaining()));
      return null;
    }
    return Utils.toNullableArray(data);
  }
}
