package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.DeadLetter;
import io.promptrank.kafka.deadletter.DeadLetterWriter;
import io.promptrank.kafka.deadletter.RetryReader;
import io.promptrank.record.Outcome;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.RecordProcessor;
import io.promptrank.record.avro.EventAvro;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.input.Faults;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Turns the outcome of a polled record into what is written for it. Thread-safe. */
record Deliveries(RecordProcessor processor, StreamSettings settings, RetryReader retries) {

  Delivery of(TopicRecord polled) {
    try {
      if (polled.position().topic().equals(settings.inputTopic())) {
        return deliver(polled, processor.process(polled.asInput()));
      }
      return retries
          .inputOf(polled)
          .<Delivery>map(
              retry ->
                  new Delivery.Retried(of(retry.input()), retry.input().key(), retry.checked()))
          .orElseGet(Delivery.Skipped::new);
    } catch (InvalidDocumentException fault) {
      return deliver(polled, new Outcome.Refused(fault));
    }
  }

  private Delivery deliver(TopicRecord input, Outcome outcome) {
    RecordFormats formats = processor.formats();
    if (outcome instanceof Outcome.Extracted done) {
      byte[] value = formats.value(done.json());
      return new Delivery.Extracted(output(input, done.event().id(), value), done.extraction());
    } else if (outcome instanceof Outcome.Deleted deleted) {
      return new Delivery.Tombstone(output(input, deleted.id(), null));
    } else if (outcome instanceof Outcome.SameText same && formats.output().enrichField() != null) {
      return new Delivery.PassedOn(output(input, same.id(), same.row().toJson()));
    } else if (outcome instanceof Outcome.Refused refused) {
      var letters = new DeadLetterWriter(settings.deadLetters().maxBytes());
      return new Delivery.Refused(letters.of(input, refused.fault()), refused.fault());
    }
    return new Delivery.Skipped();
  }

  private Record<byte[], byte[]> output(
      TopicRecord input, @Nullable String id, byte @Nullable [] value) {
    RecordFormats formats = processor.formats();
    boolean newKey = formats.keyedById() || input.key() == null;
    Headers headers = new RecordHeaders();
    input.headers().stream()
        .filter(header -> !DeadLetter.isBookkeeping(header))
        .filter(header -> !namesSchema(header, "value") && !(newKey && namesSchema(header, "key")))
        .forEach(headers::add);
    EventAvro avro = formats.avro();
    if (avro != null && value != null) {
      avro.header().ifPresent(guid -> headers.add(Frames.VALUE_HEADER, guid));
    }
    byte[] key = newKey ? requireNonNull(id).getBytes(UTF_8) : input.key();
    // Checked before forwarding, since a refused write is fatal to a transaction.
    Sink events = settings.events();
    long size = RecordLimit.sizeOf(key, value, headers);
    if (size > events.maxBytes()) {
      throw Faults.tooLarge(
          "its event is %d bytes, over the limit of %d for topic \"%s\"."
                  .formatted(size, events.maxBytes(), events.topic())
              + " Lower top_k, or raise the topic's max.message.bytes and --max-record-bytes.");
    }
    return new Record<>(key, value, events.writable(input.timestamp()), headers);
  }

  // With such a header, readers would decode what we wrote by the input's schema.
  private static boolean namesSchema(Header header, String part) {
    return header.key().equals("__" + part + "_schema_id")
        || header.key().startsWith("apicurio." + part + ".");
  }
}
