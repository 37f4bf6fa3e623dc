package io.promptrank.record.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

// A fault here is a deadlock.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InOrderTest {
  private final Queue<Integer> items = new ArrayDeque<>(List.of(1, 2, 3));
  private final List<Integer> delivered = new ArrayList<>();

  @Test
  void keepsTheOrderWhenTheFirstItemFinishesLast() throws Exception {
    CompletableFuture<Integer> last = new CompletableFuture<>();

    new InOrder<Integer, Integer>(
            2,
            item -> {
              if (item == 1) {
                last.join();
              } else if (item == 3) {
                last.complete(item);
              }
              return item * 10;
            })
        .run(items::poll, Long.MAX_VALUE, delivered::add);

    assertThat(delivered).containsExactly(10, 20, 30);
  }

  @Test
  void deliversAResultWhileTheInputIsStillSilent() throws Exception {
    CompletableFuture<Integer> end = new CompletableFuture<>();

    new InOrder<Integer, Integer>(2, item -> item)
        .run(
            () -> items.isEmpty() ? end.join() : items.poll(),
            Long.MAX_VALUE,
            result -> {
              delivered.add(result);
              if (result == 3) {
                end.complete(null);
              }
            });

    assertThat(delivered).containsExactly(1, 2, 3);
  }

  @Test
  void readsNothingPastTheLimit() throws Exception {
    AtomicInteger read = new AtomicInteger();

    new InOrder<Integer, Integer>(2, item -> item).run(read::incrementAndGet, 2, delivered::add);

    assertThat(delivered).containsExactly(1, 2);
    assertThat(read).hasValue(2);
  }

  @Test
  void throwsAFailureToReadAfterTheResultsBeforeIt() {
    IOException failure = new IOException("disk gone");
    InOrder.Source<Integer> source =
        () -> {
          if (items.isEmpty()) {
            throw failure;
          }
          return items.poll();
        };

    assertThatThrownBy(
            () -> new InOrder<Integer, Integer>(2, item -> item).run(source, 9, delivered::add))
        .isSameAs(failure);
    assertThat(delivered).containsExactly(1, 2, 3);
  }

  @Test
  void stopsAtAFailureInTheWork() {
    InOrder<Integer, Integer> dividing = new InOrder<>(2, item -> 6 / (2 - item));

    assertThatThrownBy(() -> dividing.run(items::poll, 9, delivered::add))
        .isInstanceOf(ArithmeticException.class);
    assertThat(delivered).containsExactly(6);
  }
}
