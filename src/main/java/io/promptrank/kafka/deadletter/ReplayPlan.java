package io.promptrank.kafka.deadletter;

import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.Position;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a replay does with each dead letter. It holds their keys, and none of their values.
 */
public final class ReplayPlan {
  public enum Verdict {
    SEND,
    /** An earlier replay has sent it. */
    REPLAYED,
    /** Its key has a newer record, whose result it would overwrite. */
    OUTDATED,
    /** The letter lacks the value, and the input no longer has it. */
    EXPIRED
  }

  public record Step(DeadLetter letter, Verdict verdict) {}

  /** The last letter about one input. */
  private static final class Case {
    final DeadLetter letter;
    final boolean replayed;
    @Nullable ByteBuffer key;
    boolean readable;

    Case(DeadLetterTopic.Entry entry) {
      letter = entry.letter();
      replayed = entry.replayed();
      key = wrap(entry.record().key());
      readable = !letter.omitted();
    }
  }

  private final Map<Position, Step> steps = new LinkedHashMap<>();
  private final List<Position> ends;
  private long foreign;
  private long keyless;

  /** {@code wanted} chooses letters by their error code. */
  ReplayPlan(DeadLetterTopic letters, String inputTopic, Predicate<String> wanted)
      throws IOException {
    Map<Integer, Map<Long, Case>> partitions = new TreeMap<>();
    Map<Position, Long> times = new HashMap<>();
    letters.forEach(
        entry -> {
          Position source = entry.letter().source();
          long time = entry.record().timestamp();
          if (!source.topic().equals(inputTopic)) {
            foreign++;
          } else if (times.merge(source, time, Math::max) == time) {
            // By time, since letters without a key may be in any partition.
            partitions
                .computeIfAbsent(source.partition(), p -> new TreeMap<>())
                .put(source.offset(), new Case(entry));
          }
        });
    ends = letters.scan().ends(inputTopic);
    for (var partition : partitions.entrySet()) {
      if (partition.getKey() >= ends.size()) {
        throw new IOException(
            "Topic \"%s\" has no partition %d, which a dead letter came from."
                .formatted(inputTopic, partition.getKey()));
      }
      judge(partition.getValue(), letters.scan(), ends.get(partition.getKey()), wanted);
    }
  }

  private void judge(
      Map<Long, Case> cases, PartitionReader scan, Position end, Predicate<String> wanted) {
    Map<@Nullable ByteBuffer, Long> newest = new HashMap<>();
    cases.forEach((offset, one) -> newest.put(one.key, offset));
    cases.values().removeIf(one -> !wanted.test(one.letter.code()));
    long first =
        cases.values().stream()
            .filter(one -> !one.replayed)
            .mapToLong(one -> one.letter.source().offset())
            .min()
            .orElse(end.offset());
    scan.read(
        first,
        end,
        record -> {
          Case own = cases.get(record.position().offset());
          ByteBuffer key = wrap(record.key());
          if (own != null) {
            own.key = key;
            own.readable = true;
          }
          if (own != null || newest.containsKey(key)) {
            newest.merge(key, record.position().offset(), Math::max);
          }
        });
    cases.forEach(
        (offset, one) -> {
          boolean outdated = one.key != null && newest.getOrDefault(one.key, offset) > offset;
          Verdict verdict =
              one.replayed
                  ? Verdict.REPLAYED
                  : outdated ? Verdict.OUTDATED : one.readable ? Verdict.SEND : Verdict.EXPIRED;
          keyless += verdict == Verdict.SEND && one.key == null ? 1 : 0;
          steps.put(one.letter.place(), new Step(one.letter, verdict));
        });
  }

  private static @Nullable ByteBuffer wrap(byte @Nullable [] key) {
    return key == null ? null : ByteBuffer.wrap(key);
  }

  /** In the order of the input. */
  public List<Step> steps() {
    return List.copyOf(steps.values());
  }

  /** How many letters came from other input topics. */
  public long foreign() {
    return foreign;
  }

  /** How many of those to send have no key, by which a newer record could be found. */
  public long keyless() {
    return keyless;
  }

  boolean sends(DeadLetter letter) {
    Step step = steps.get(letter.place());
    return step != null && step.verdict() == Verdict.SEND;
  }

  /** How far the input was read in a letter's partition. */
  long checked(DeadLetter letter) {
    return ends.get(letter.source().partition()).offset();
  }
}
