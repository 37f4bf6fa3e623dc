package io.promptrank.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.extract.Cores;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.streams.processor.api.Record;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkAheadTest {
  private final Queue<Long> worked = new ConcurrentLinkedQueue<>();

  @Test
  void worksOnOnePartitionWithEveryWorkerAtOnce() {
    Phaser allThree = new Phaser(3);
    try (var ahead = new WorkAhead(input -> meet(allThree, input), 3)) {
      List<TopicRecord> polled = List.of(input(0, 10), input(0, 11), input(0, 12));
      polled.forEach(ahead::offer);

      assertThat(
              polled.stream()
                  .map(input -> ((Delivery.Written) ahead.await(input)).record().timestamp()))
          .containsExactly(10L, 11L, 12L);
      assertThat(worked).containsExactlyInAnyOrder(10L, 11L, 12L);
    }
  }

  @Test
  void abandoningFailsTheRecordInHandAndThoseBehindIt() {
    Phaser started = new Phaser(2);
    try (var ahead = new WorkAhead(input -> untilInterrupted(started), 1)) {
      ahead.offer(input(0, 1));
      ahead.offer(input(0, 2));
      started.arriveAndAwaitAdvance();
      ahead.abandon();

      for (long offset = 1; offset <= 3; offset++) {
        TopicRecord input = input(0, offset);
        assertThatThrownBy(() -> ahead.await(input)).isInstanceOf(RuntimeException.class);
      }
    }
  }

  private static Delivery untilInterrupted(Phaser started) {
    started.arrive();
    while (!Thread.interrupted()) {
      LockSupport.park();
    }
    throw new CancellationException();
  }

  @Test
  void dropsTheWorkOnARevokedPartitionOnly() {
    Phaser gate = new Phaser(2);
    try (var ahead = new WorkAhead(in -> in.timestamp() == 1 ? meet(gate, in) : work(in), 1)) {
      // Large ones, which wait for the one worker.
      ahead.offer(large(0, 1));
      ahead.offer(large(7, 2));
      ahead.offer(large(0, 3));
      ahead.forget(7);
      gate.arrive();
      ahead.await(input(0, 3));

      assertThat(worked).containsExactly(1L, 3L);
    }
  }

  @Test
  void throwsAFailureInItsRecordsTurn() {
    var failure = new IllegalStateException("native error");
    try (var ahead =
        new WorkAhead(
            input -> {
              if (input.timestamp() == 2) {
                throw failure;
              }
              return work(input);
            },
            2)) {
      ahead.offer(input(0, 1));
      ahead.offer(input(0, 2));

      assertThat(((Delivery.Written) ahead.await(input(0, 1))).record().timestamp()).isEqualTo(1);
      assertThatThrownBy(() -> ahead.await(input(0, 2)))
          .hasMessageContaining("documents-0@2")
          .hasCause(failure);
    }
  }

  private Delivery meet(Phaser others, TopicRecord input) {
    others.arriveAndAwaitAdvance();
    return work(input);
  }

  private Delivery work(TopicRecord input) {
    worked.add(input.position().offset());
    return new Delivery.Tombstone(new Record<>(null, null, input.timestamp()));
  }

  private static TopicRecord input(int partition, long offset) {
    return new TopicRecord(
        new Position("documents", partition, offset), offset, null, null, List.of());
  }

  @Test
  void smallRecordsAreInFlightByTheMany() {
    Phaser allSix = new Phaser(6);
    try (var ahead = new WorkAhead(input -> meet(allSix, input), 1)) {
      List<TopicRecord> polled =
          IntStream.range(0, 6).mapToObj(offset -> input(0, offset)).toList();
      polled.forEach(ahead::offer);
      polled.forEach(ahead::await);

      assertThat(worked).hasSize(6);
    }
  }

  private static TopicRecord large(int partition, long offset) {
    return new TopicRecord(
        input(partition, offset).position(),
        offset,
        null,
        new byte[Cores.SMALL_BYTES + 1],
        List.of());
  }
}
