package io.promptrank.stream;

import static org.apache.kafka.clients.producer.ProducerConfig.MAX_REQUEST_SIZE_CONFIG;
import static org.apache.kafka.streams.StreamsConfig.ERRORS_DEAD_LETTER_QUEUE_TOPIC_NAME_CONFIG;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.DeadLetterWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.ErrorHandlerContext;
import org.apache.kafka.streams.errors.ProcessingExceptionHandler;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A {@code processing.exception.handler} that goes on after a faulty document, and after nothing
 * else. Kafka's own handlers either stop at a faulty document, or also pass over good ones while
 * the environment is at fault.
 *
 * <p>For an {@link InvalidDocumentException}, it writes the source record to the topic that {@code
 * errors.dead.letter.queue.topic.name} names, with the {@code __streams.errors.*} headers and the
 * fault's code in {@code promptrank.error}. The topic must take records of 1 MiB, as it does by
 * default. A value that will not fit, or that Kafka Streams no longer holds, is left out, and the
 * header {@code promptrank.payload_omitted} says so. A repartition topic is purged, so for a record
 * from one, the letter then takes the processor's own key and value if they are text or bytes, and
 * the thread fails if it would still have no value.
 *
 * <p>For any other exception, without such a topic, or for a record that came from no topic, it
 * fails the stream thread. The record's offset is then not committed.
 */
public final class InvalidDocumentHandler implements ProcessingExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger(InvalidDocumentHandler.class);

  // What both a producer and a topic take by default. A handler cannot ask the topic for more.
  private static final int MAX_BYTES = 1 << 20;

  private @Nullable Sink sink;

  /** For Kafka Streams, which then calls {@link #configure}. */
  public InvalidDocumentHandler() {}

  @Override
  public void configure(Map<String, ?> properties) {
    Object topic = properties.get(ERRORS_DEAD_LETTER_QUEUE_TOPIC_NAME_CONFIG);
    int maxRequest =
        Stream.of(StreamsConfig.producerPrefix(MAX_REQUEST_SIZE_CONFIG), MAX_REQUEST_SIZE_CONFIG)
            .map(properties::get)
            .filter(Objects::nonNull)
            .map(bytes -> Integer.parseInt(bytes.toString().strip()))
            .findFirst()
            .orElse(MAX_BYTES);
    sink =
        topic == null ? null : new Sink(topic.toString().strip(), Math.min(MAX_BYTES, maxRequest));
  }

  @Override
  public Response handleError(ErrorHandlerContext context, Record<?, ?> record, Exception failure) {
    if (!(failure instanceof InvalidDocumentException fault) || context.topic() == null) {
      return Response.fail();
    }
    Position position = new Position(context.topic(), context.partition(), context.offset());
    if (sink == null) {
      LOG.error(
          "{} is a faulty document ({}). To go on after such records, set {}.",
          position,
          fault.code(),
          ERRORS_DEAD_LETTER_QUEUE_TOPIC_NAME_CONFIG);
      return Response.fail();
    }
    // Streams drops a source's bytes as soon as any branch of the topology writes to a topic. It
    // also purges a repartition topic, so there a letter cannot just point to its source.
    boolean purged = position.topic().endsWith("-repartition");
    boolean fromRecord = purged && context.sourceRawValue() == null;
    TopicRecord source =
        new TopicRecord(
            position,
            context.timestamp(),
            fromRecord ? bytesOf(record.key()) : context.sourceRawKey(),
            fromRecord ? bytesOf(record.value()) : context.sourceRawValue(),
            List.of(context.headers().toArray()));
    DeadLetterWriter letters = new DeadLetterWriter(sink.maxBytes());
    Record<byte[], byte[]> letter =
        source.value() == null ? letters.withoutValue(source, fault) : letters.of(source, fault);
    if (purged && letter.value() == null) {
      LOG.error(
          "{} is a faulty document ({}) that a letter cannot hold, from a topic that is purged."
              + " Read from a topic of your own before the processor.",
          position,
          fault.code());
      return Response.fail();
    }
    LOG.warn("{} is a dead letter ({}): {}", position, fault.code(), fault.getMessage());
    return Response.resume(
        List.of(
            new ProducerRecord<>(
                sink.topic(),
                null,
                letter.timestamp(),
                letter.key(),
                letter.value(),
                letter.headers())));
  }

  private static byte @Nullable [] bytesOf(@Nullable Object part) {
    if (part instanceof String text) {
      return text.getBytes(StandardCharsets.UTF_8);
    }
    return part instanceof byte[] bytes ? bytes : null;
  }
}
