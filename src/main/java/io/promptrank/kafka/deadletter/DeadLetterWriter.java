package io.promptrank.kafka.deadletter;

import static io.promptrank.kafka.deadletter.DeadLetter.ERROR;
import static io.promptrank.kafka.deadletter.DeadLetter.PAYLOAD_OMITTED;
import static io.promptrank.kafka.deadletter.DeadLetter.STREAMS;
import static io.promptrank.kafka.deadletter.DeadLetter.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.TopicRecord;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;

/** Makes dead letters that always fit their topic, in the format of {@link DeadLetter}. */
public record DeadLetterWriter(int maxBytes) {
  // With the other headers and the longest topic name, these stay within 4096 bytes.
  private static final int MAX_CODE_BYTES = 64;
  private static final int MAX_MESSAGE_BYTES = 1000;
  private static final int MAX_TRACE_BYTES = 2000;

  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  /** The whole input, if that fits. */
  public Record<byte[], byte[]> of(TopicRecord input, InvalidDocumentException fault) {
    Headers all = headers(input.headers(), input, fault);
    Record<byte[], byte[]> letter =
        new Record<>(input.key(), input.value(), System.currentTimeMillis(), all);
    return fits(letter) && !input.isOversize() ? letter : withoutValue(input, fault);
  }

  /**
   * Says that the value is left out. If it must, it leaves out the input's headers, then the key.
   */
  public Record<byte[], byte[]> withoutValue(TopicRecord input, InvalidDocumentException fault) {
    Headers all = omitted(headers(input.headers(), input, fault));
    Record<byte[], byte[]> letter =
        new Record<>(input.key(), null, System.currentTimeMillis(), all);
    if (!fits(letter)) {
      letter = letter.withHeaders(omitted(headers(List.of(), input, fault)));
    }
    return fits(letter) ? letter : letter.withKey(null);
  }

  private boolean fits(Record<byte[], byte[]> letter) {
    return RecordLimit.sizeOf(letter.key(), letter.value(), letter.headers()) <= maxBytes;
  }

  private static Headers headers(
      List<Header> inherited, TopicRecord input, InvalidDocumentException fault) {
    Position position = input.position();
    Headers headers = new RecordHeaders();
    inherited.stream().filter(header -> !DeadLetter.isBookkeeping(header)).forEach(headers::add);
    String message = UNPRINTABLE.matcher(String.valueOf(fault.getMessage())).replaceAll(" ");
    return headers
        .add(STREAMS + "exception", fault.getClass().getName().getBytes(UTF_8))
        .add(STREAMS + "message", cut(message, MAX_MESSAGE_BYTES))
        .add(STREAMS + "stacktrace", cut(trace(fault), MAX_TRACE_BYTES))
        .add(STREAMS + "topic", position.topic().getBytes(UTF_8))
        .add(STREAMS + "partition", String.valueOf(position.partition()).getBytes(UTF_8))
        .add(STREAMS + "offset", String.valueOf(position.offset()).getBytes(UTF_8))
        .add(TIMESTAMP, String.valueOf(input.timestamp()).getBytes(UTF_8))
        .add(ERROR, cut(fault.code(), MAX_CODE_BYTES));
  }

  private static Headers omitted(Headers headers) {
    return new RecordHeaders(headers.toArray()).add(PAYLOAD_OMITTED, "true".getBytes(UTF_8));
  }

  // Frames alone: the message of a parser's exception quotes the document.
  private static String trace(Throwable fault) {
    StringBuilder trace = new StringBuilder(fault.getClass().getName());
    for (StackTraceElement frame : fault.getStackTrace()) {
      trace.append("\n\tat ").append(frame);
    }
    return trace.toString();
  }

  /** As many whole characters as fit. */
  private static byte[] cut(String text, int maxBytes) {
    ByteBuffer bytes = ByteBuffer.allocate(maxBytes);
    UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .encode(CharBuffer.wrap(text), bytes, true);
    return Arrays.copyOf(bytes.array(), bytes.position());
  }
}
