package io.promptrank.kafka.client;

import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Where in a topic reading begins. */
public sealed interface StartPosition {
  /** At the oldest record. */
  record Earliest() implements StartPosition {}

  /** After the newest record. */
  record Latest() implements StartPosition {}

  /** At each partition's first record with a timestamp of {@code time} or later. */
  record At(Instant time) implements StartPosition {}

  /** Moves a consumer here, in partitions that it is assigned. */
  default void seek(Consumer<?, ?> consumer, List<TopicPartition> partitions) {
    if (this instanceof Earliest) {
      consumer.seekToBeginning(partitions);
      return;
    }
    consumer.endOffsets(partitions).forEach(consumer::seek);
    if (this instanceof At at) {
      Map<TopicPartition, Long> times = new HashMap<>();
      partitions.forEach(p -> times.put(p, Math.max(0, at.time().toEpochMilli())));
      consumer
          .offsetsForTimes(times)
          .forEach(
              (partition, first) -> {
                if (first != null) {
                  consumer.seek(partition, first.offset());
                }
              });
    }
  }

  /** Reads {@code earliest}, {@code latest}, an ISO 8601 time with its offset, or a date in UTC. */
  static StartPosition parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "earliest" -> new Earliest();
      case "latest" -> new Latest();
      default -> new At(time(text));
    };
  }

  private static Instant time(String text) {
    try {
      return text.contains("T")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is not earliest, latest or a time such as 2026-03-01T09:00:00Z", e);
    }
  }
}
