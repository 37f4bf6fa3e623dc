package io.promptrank.model.store;

/** Hears of slow steps: a download, or the building of a graph. */
@FunctionalInterface
public interface Progress {
  /** Called from time to time, and last with {@code done == total}; a total of -1 is unknown. */
  void report(String task, long doneBytes, long totalBytes);
}
