package io.promptrank.extract.score.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A piece of the prefix tree over a document's continuations, for one call of the decoder.
 *
 * @param parents each node's parent, or -1 for a root
 */
record MicroBatch(int[] tokens, int[] parents, List<Member> members) {

  /** The continuation at {@code index}, and the node of each of its tokens. */
  record Member(int index, int[] nodes) {}

  /**
   * Cuts the tree into pieces of at most {@code maxNodes}; a longer continuation gets a piece of
   * its own. Attention rounds differently when rows move, and int8 amplifies that, so the layout
   * depends on the set of continuations alone: they are sorted, which also puts shared prefixes
   * side by side.
   */
  static List<MicroBatch> cut(List<Continuation> continuations, int maxNodes) {
    List<Integer> order =
        IntStream.range(0, continuations.size())
            .boxed()
            .sorted(Comparator.comparing(i -> continuations.get(i).tokens(), Arrays::compare))
            .toList();
    List<MicroBatch> batches = new ArrayList<>();
    Growing batch = new Growing();
    for (int index : order) {
      int[] tokens = continuations.get(index).tokens();
      if (!batch.members.isEmpty()
          && batch.size + tokens.length - batch.shared(tokens) > maxNodes) {
        batches.add(batch.finish());
        batch = new Growing();
      }
      batch.add(index, tokens);
    }
    if (!batch.members.isEmpty()) {
      batches.add(batch.finish());
    }
    return batches;
  }

  private static final class Growing {
    private final IntStream.Builder tokens = IntStream.builder();
    private final IntStream.Builder parents = IntStream.builder();
    private final List<Member> members = new ArrayList<>();
    private int size;
    private int[] lastTokens = {};
    private int[] lastNodes = {};

    /** In sorted order, no earlier continuation shares more than the last one does. */
    int shared(int[] next) {
      int mismatch = Arrays.mismatch(lastTokens, next);
      return mismatch < 0 ? next.length : mismatch;
    }

    void add(int index, int[] next) {
      int[] nodes = Arrays.copyOf(lastNodes, next.length);
      for (int depth = shared(next); depth < next.length; depth++) {
        tokens.add(next[depth]);
        parents.add(depth == 0 ? -1 : nodes[depth - 1]);
        nodes[depth] = size++;
      }
      members.add(new Member(index, nodes));
      lastTokens = next;
      lastNodes = nodes;
    }

    MicroBatch finish() {
      return new MicroBatch(tokens.build().toArray(), parents.build().toArray(), members);
    }
  }
}
