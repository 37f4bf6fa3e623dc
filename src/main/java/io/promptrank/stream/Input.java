package io.promptrank.stream;

import io.promptrank.topic.Position;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** A record of the input topic, which any thread may read. A null value is a tombstone. */
record Input(
    Position position,
    long timestamp,
    byte @Nullable [] key,
    byte @Nullable [] value,
    List<Header> headers) {

  static Input of(ConsumerRecord<byte[], byte[]> polled) {
    return new Input(
        Position.of(polled),
        Timestamps.orNow(polled.timestamp()),
        polled.key(),
        polled.value(),
        List.of(polled.headers().toArray()));
  }

  static Input of(Record<byte[], byte[]> record, RecordMetadata source) {
    return new Input(
        new Position(source.topic(), source.partition(), source.offset()),
        record.timestamp(),
        record.key(),
        record.value(),
        List.of(record.headers().toArray()));
  }

  int size() {
    return value == null ? 0 : value.length;
  }

  /** The value of the last header of this name. */
  byte @Nullable [] header(String name) {
    byte[] last = null;
    for (Header header : headers) {
      last = header.key().equals(name) ? header.value() : last;
    }
    return last;
  }
}
