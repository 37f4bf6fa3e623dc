package io.promptrank.extract.score.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class MicroBatchTest {
  @Provide
  Arbitrary<List<Continuation>> continuations() {
    return Arbitraries.integers()
        .between(0, 3)
        .array(int[].class)
        .ofMinSize(1)
        .ofMaxSize(8)
        .map(tokens -> new Continuation(tokens, 1, new int[] {0}))
        .list()
        .ofMaxSize(40);
  }

  @Property(seed = "1", tries = 300)
  void eachContinuationIsOnePathFromARoot(
      @ForAll("continuations") List<Continuation> all,
      @ForAll @IntRange(min = 1, max = 50) int maxNodes) {
    List<Integer> served = new ArrayList<>();
    for (MicroBatch batch : MicroBatch.cut(all, maxNodes)) {
      for (MicroBatch.Member member : batch.members()) {
        served.add(member.index());
        int[] nodes = member.nodes();
        assertThat(Arrays.stream(nodes).map(node -> batch.tokens()[node]).toArray())
            .isEqualTo(all.get(member.index()).tokens());
        for (int depth = 0; depth < nodes.length; depth++) {
          assertThat(batch.parents()[nodes[depth]]).isEqualTo(depth == 0 ? -1 : nodes[depth - 1]);
        }
      }
    }
    assertThat(served)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, all.size()).boxed().toList());
  }

  @Property(seed = "2", tries = 300)
  void aBatchIsBoundedAndHoldsNoPrefixTwice(
      @ForAll("continuations") List<Continuation> all,
      @ForAll @IntRange(min = 8, max = 50) int maxNodes) {
    for (MicroBatch batch : MicroBatch.cut(all, maxNodes)) {
      assertThat(batch.tokens().length).isLessThanOrEqualTo(maxNodes);
      assertThat(
              IntStream.range(0, batch.tokens().length)
                  .mapToObj(node -> List.of(batch.parents()[node], batch.tokens()[node])))
          .doesNotHaveDuplicates();
    }
  }

  @Property(seed = "3", tries = 300)
  void theLayoutDoesNotDependOnTheOrderGiven(
      @ForAll("continuations") List<Continuation> all,
      @ForAll @IntRange(min = 1, max = 50) int maxNodes,
      @ForAll Random random) {
    List<Continuation> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    assertThat(layout(shuffled, maxNodes)).isEqualTo(layout(all, maxNodes));
  }

  private static List<String> layout(List<Continuation> all, int maxNodes) {
    return MicroBatch.cut(all, maxNodes).stream()
        .map(batch -> Arrays.toString(batch.tokens()) + Arrays.toString(batch.parents()))
        .toList();
  }
}
