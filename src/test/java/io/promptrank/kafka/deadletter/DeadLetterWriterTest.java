package io.promptrank.kafka.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.TopicRecord;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.streams.processor.api.Record;
import org.junit.jupiter.api.Test;

class DeadLetterWriterTest {
  private static final int SMALLEST = 4096;
  private static final byte[] KEY = {1, 2};

  @Test
  void leavesOutAValueThatWillNotFitAndSaysSo() {
    var letter = letter("documents", KEY, new byte[4000], List.of(header("trace", "t1")), "bad");

    assertThat(letter.value()).isNull();
    assertThat(letter.key()).isEqualTo(KEY);
    assertThat(text(letter, "trace")).isEqualTo("t1");
    assertThat(text(letter, "promptrank.payload_omitted")).isEqualTo("true");
  }

  @Test
  void keepsThePositionWhenNothingElseFits() {
    String longestName = "t".repeat(249);
    var huge = List.of(header("trace", "x".repeat(5000)));
    var letter = letter(longestName, new byte[5000], new byte[5000], huge, "é".repeat(5000));

    assertThat(RecordLimit.sizeOf(letter.key(), letter.value(), letter.headers()))
        .isLessThanOrEqualTo(SMALLEST);
    assertThat(text(letter, "__streams.errors.topic")).isEqualTo(longestName);
    assertThat(text(letter, "__streams.errors.partition")).isEqualTo("3");
    assertThat(text(letter, "__streams.errors.offset")).isEqualTo("1207");
    assertThat(text(letter, "__streams.errors.message")).matches("é+");
  }

  @Test
  void replacesTheHeadersOfAnEarlierFault() {
    var earlier =
        List.of(header("promptrank.error", "too_large"), header("promptrank.payload_omitted", ""));
    var letter = letter("documents", KEY, KEY, earlier, "bad");

    assertThat(letter.headers().headers("promptrank.error")).hasSize(1);
    assertThat(text(letter, "promptrank.error")).isEqualTo("malformed");
    assertThat(letter.headers().headers("promptrank.payload_omitted")).isEmpty();
  }

  @Test
  void keepsControlCharactersOutOfTheMessage() {
    var letter = letter("documents", KEY, KEY, List.of(), "a\033[2J\nb");

    assertThat(text(letter, "__streams.errors.message")).isEqualTo("a [2J b");
  }

  private static Record<byte[], byte[]> letter(
      String topic, byte[] key, byte[] value, List<Header> headers, String message) {
    return new DeadLetterWriter(SMALLEST)
        .of(
            new TopicRecord(new Position(topic, 3, 1207), 0, key, value, headers),
            new InvalidDocumentException("malformed", message));
  }

  private static Header header(String name, String value) {
    return new RecordHeader(name, value.getBytes(UTF_8));
  }

  private static String text(Record<byte[], byte[]> letter, String header) {
    return new String(letter.headers().lastHeader(header).value(), UTF_8);
  }
}
