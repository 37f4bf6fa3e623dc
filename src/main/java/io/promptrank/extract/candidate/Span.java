package io.promptrank.extract.candidate;

/** The tokens from index {@code from} up to {@code to}, which is exclusive. */
public record Span(int from, int to) {
  public int length() {
    return to - from;
  }

  public boolean contains(Span other) {
    return from <= other.from && other.to <= to;
  }
}
