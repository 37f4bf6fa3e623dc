package io.promptrank.model.graph;

/**
 * A model's dimensions.
 *
 * @param feedForwardWidth the widths of a feed-forward layer's matrices, added up
 */
public record Dimensions(
    int width,
    int heads,
    int headWidth,
    int feedForwardWidth,
    int encoderLayers,
    int decoderLayers,
    int vocabulary) {
  /** Multiply-adds with weights, the decoder's cross-attention keys and values included. */
  public long encoderProducts(int tokens) {
    return tokens
        * (encoderLayers * (4 * projection() + feedForward()) + 2 * projection() * decoderLayers);
  }

  /** Multiply-adds with weights, for nodes of which {@code rows} reach the output layer. */
  public long decoderProducts(int nodes, int rows) {
    return (6 * projection() + feedForward()) * decoderLayers * nodes
        + (long) rows * width * vocabulary;
  }

  private long projection() {
    return (long) width * heads * headWidth;
  }

  private long feedForward() {
    return (long) width * feedForwardWidth;
  }
}
