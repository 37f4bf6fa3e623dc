package io.promptrank.stream;

import io.promptrank.kafka.client.Position;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.streams.errors.StreamsException;

/**
 * A fault in the environment, its cause, kept a record from its outcome. The record's offset is not
 * committed. Kafka Streams may wrap this exception in its own.
 */
public final class UnprocessedRecordException extends StreamsException {
  private static final long serialVersionUID = 1;

  private final String position;

  UnprocessedRecordException(Position position, ExecutionException failure) {
    super("Could not process " + position, failure.getCause());
    this.position = position.toString();
  }

  /** Where the record is, as in {@code documents-3@1207}. */
  public String position() {
    return position;
  }
}
