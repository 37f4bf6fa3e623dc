package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.DeadLetter;
import io.promptrank.kafka.deadletter.DeadLetterWriter;
import io.promptrank.kafka.deadletter.RetryReader;
import io.promptrank.record.Content;
import io.promptrank.record.Outcome;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.RecordProcessor;
import io.promptrank.record.avro.EventAvro;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.input.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Turns the outcome of a polled record into what is written for it. Thread-safe. */
record Deliveries(RecordProcessor processor, StreamSettings settings, RetryReader retries) {

  /** The rows of one record wait on the heap until all are done. */
  private static final long MAX_BYTES_OF_ROWS = 32 << 20;

  Delivery of(TopicRecord polled) {
    if (polled.position().topic().equals(settings.inputTopic())) {
      return ofInput(RowNumbers.naming(List.of(), polled));
    }
    try {
      return retries
          .inputOf(polled)
          .<Delivery>map(
              retry ->
                  new Delivery.Retried(
                      ofInput(retry.input()), retry.input().key(), retry.checked()))
          .orElseGet(Delivery.Skipped::new);
    } catch (InvalidDocumentException fault) {
      return refuse(polled, fault);
    }
  }

  private Delivery ofInput(TopicRecord input) {
    try {
      Outcome outcome = processor.process(input.asInput());
      return outcome instanceof Outcome.Rows batch
          ? ofRows(input, batch.rows())
          : deliver(input, outcome, processor.formats().keyedById() || input.key() == null);
    } catch (InvalidDocumentException fault) {
      return refuse(input, fault);
    }
  }

  /** The bad rows share one dead letter, since a replay takes one for each input. */
  private Delivery ofRows(TopicRecord input, List<Content> rows) {
    List<Delivery> done = new ArrayList<>();
    List<Integer> failed = new ArrayList<>();
    InvalidDocumentException first = null;
    long bytes = 0;
    for (int row :
        IntStream.rangeClosed(1, rows.size()).filter(RowNumbers.namedBy(input)).toArray()) {
      try {
        if (bytes > MAX_BYTES_OF_ROWS) {
          throw Faults.tooLarge(
              "the events of the rows before it are over the limit of %d bytes for one record. A replay goes on from here."
                  .formatted(MAX_BYTES_OF_ROWS));
        }
        Delivery delivery = deliver(input, processor.process(rows.get(row - 1)), true);
        bytes += size(delivery);
        done.add(delivery);
      } catch (InvalidDocumentException fault) {
        first = first == null ? fault : first;
        failed.add(row);
      }
    }
    if (first != null) {
      String more = failed.size() == 1 ? "" : ", and " + (failed.size() - 1) + " more";
      String message =
          "row %d of %d%s: %s".formatted(failed.get(0), rows.size(), more, first.getMessage());
      done.add(
          refuse(
              RowNumbers.naming(failed, input),
              new InvalidDocumentException(first.code(), message)));
    }
    return new Delivery.Several(done);
  }

  private static long size(Delivery delivery) {
    if (delivery instanceof Delivery.Several several) {
      return several.rows().stream().mapToLong(Deliveries::size).sum();
    }
    return delivery instanceof Delivery.Written written
        ? RecordLimit.sizeOf(
            written.record().key(), written.record().value(), written.record().headers())
        : 0;
  }

  /** {@code byId} says whether the id takes the place of the input's key. A refusal is thrown. */
  private Delivery deliver(TopicRecord input, Outcome outcome, boolean byId) {
    RecordFormats formats = processor.formats();
    if (outcome instanceof Outcome.Extracted done) {
      byte[] value = formats.value(done.json());
      return new Delivery.Extracted(
          output(input, byId, done.event().id(), value), done.extraction());
    } else if (outcome instanceof Outcome.Deleted deleted) {
      return new Delivery.Tombstone(output(input, byId, deleted.id(), null));
    } else if (outcome instanceof Outcome.SameText same && formats.output().enrichField() != null) {
      return new Delivery.PassedOn(output(input, byId, same.id(), same.row().toJson()));
    } else if (outcome instanceof Outcome.Renamed renamed) {
      Delivery row = deliver(input, processor.process(renamed.row()), byId);
      return byId
          ? new Delivery.Several(
              List.of(new Delivery.Tombstone(output(input, true, renamed.oldId(), null)), row))
          : row;
    } else if (outcome instanceof Outcome.Refused refused) {
      throw refused.fault();
    }
    return new Delivery.Skipped();
  }

  private Delivery refuse(TopicRecord input, InvalidDocumentException fault) {
    var letters = new DeadLetterWriter(settings.deadLetters().maxBytes());
    return new Delivery.Refused(letters.of(input, fault), fault);
  }

  private Record<byte[], byte[]> output(
      TopicRecord input, boolean newKey, @Nullable String id, byte @Nullable [] value) {
    RecordFormats formats = processor.formats();
    Headers headers = new RecordHeaders();
    input.headers().stream()
        .filter(header -> !DeadLetter.isBookkeeping(header) && !RowNumbers.isHeader(header))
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
