package io.promptrank.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.record.RecordProcessor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/**
 * Makes a real service fail on chosen records, as a bug in a parser would. It is an interceptor
 * that plants a header, which goes off when the record is decoded.
 */
public final class Saboteur implements ConsumerInterceptor<byte[], byte[]> {
  public static final String PROPERTY = "consumer.interceptor.classes";

  /** The header in which a record names its {@link Harm}. */
  public static final String HEADER = "harm";

  public enum Harm {
    EXCEPTION,
    STACK_OVERFLOW,
    OUT_OF_MEMORY,
    CRASH,
    FULL_DISK,
    HANG
  }

  private record Mine(Harm harm) implements Header {
    @Override
    public String key() {
      if (StackWalker.getInstance()
          .walk(
              frames ->
                  frames.anyMatch(
                      frame -> frame.getClassName().equals(RecordProcessor.class.getName())))) {
        switch (harm) {
          case EXCEPTION -> throw new IndexOutOfBoundsException("a secret of the document");
          case STACK_OVERFLOW -> throw new StackOverflowError();
          case OUT_OF_MEMORY -> throw new OutOfMemoryError();
          case CRASH -> Runtime.getRuntime().halt(134);
          case FULL_DISK ->
              throw new UncheckedIOException(new IOException("No space left on device"));
          case HANG -> hang();
        }
      }
      return "mine";
    }

    private static void hang() {
      try {
        Thread.sleep(Long.MAX_VALUE);
      } catch (InterruptedException e) {
        throw new CancellationException();
      }
    }

    @Override
    public byte[] value() {
      return new byte[0];
    }
  }

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
    for (ConsumerRecord<byte[], byte[]> record : records) {
      Header named = record.headers().lastHeader(HEADER);
      if (named != null) {
        record.headers().add(new Mine(Harm.valueOf(new String(named.value(), UTF_8))));
      }
    }
    return records;
  }

  @Override
  public void configure(Map<String, ?> properties) {}

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void close() {}
}
