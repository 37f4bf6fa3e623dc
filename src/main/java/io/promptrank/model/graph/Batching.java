package io.promptrank.model.graph;

import com.google.common.primitives.Ints;
import java.util.Locale;
import java.util.Map;

/** How attention keeps apart the documents whose {@link Rows} a graph takes together. */
public enum Batching {
  /** One document after another, so that each gets the very bits that it would get alone. */
  LOOPED,
  /** The same, but neighbours of one length go together. It is for an encoder without biases. */
  GROUPED,
  /**
   * All at once, each padded to the longest and on to a multiple of 16, which a GPU's quickest
   * attention needs. A result's last digits depend on that length.
   */
  PADDED;

  /** A graph's two sets of rows: those of the texts, and the decoder's. */
  public enum Side {
    SOURCE,
    TREE;

    String input(String part) {
      return name().toLowerCase(Locale.ROOT) + "_" + part;
    }
  }

  /** The inputs that tell a graph where each document's rows are. */
  public Map<String, Tensor> inputs(Side side, Rows rows) {
    return switch (this) {
      case LOOPED -> LoopedAttention.inputs(side, rows);
      case GROUPED -> LoopedAttention.groups(side, rows);
      case PADDED -> PaddedAttention.inputs(side, rows, width(rows));
    };
  }

  /** Room for the longest document. */
  int width(Rows rows) {
    int longest = Ints.max(rows.lengths());
    return this == PADDED ? (longest + 15) / 16 * 16 : longest;
  }

  Attention in(Graph graph, int heads, int headWidth) {
    return this == PADDED
        ? new PaddedAttention(graph, heads, headWidth)
        : new LoopedAttention(graph, heads, headWidth, this == GROUPED);
  }
}
