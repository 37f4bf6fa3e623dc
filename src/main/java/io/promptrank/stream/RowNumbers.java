package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.promptrank.kafka.client.TopicRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * The header by which a dead letter names the rows of its record that failed, from 1. A replay
 * passes it on, so that the others are not written again over their later versions.
 */
final class RowNumbers {
  private static final String HEADER = "promptrank.rows";

  private RowNumbers() {}

  static boolean isHeader(Header header) {
    return header.key().equals(HEADER);
  }

  /** The same record, naming these rows. Naming none stands for all. */
  static TopicRecord naming(List<Integer> rows, TopicRecord record) {
    List<Header> headers = new ArrayList<>(record.headers());
    headers.removeIf(RowNumbers::isHeader);
    if (!rows.isEmpty()) {
      String numbers = rows.stream().map(String::valueOf).collect(joining(","));
      headers.add(new RecordHeader(HEADER, numbers.getBytes(UTF_8)));
    }
    return new TopicRecord(
        record.position(), record.timestamp(), record.key(), record.value(), headers);
  }

  static IntPredicate namedBy(TopicRecord record) {
    String numbers = record.text(HEADER);
    Set<String> named = new HashSet<>(List.of(numbers.split(",", -1)));
    return row -> numbers.isEmpty() || named.contains(String.valueOf(row));
  }
}
