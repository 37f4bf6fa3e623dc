package io.promptrank.concept;

/** The largest of many numbers, without sorting them all. */
final class Ranks {
  private Ranks() {}

  /** Their indexes, the largest first. Of equal ones, the first comes first. */
  static int[] top(float[] values, int count) {
    int[] top = new int[Math.min(count, values.length)];
    int filled = 0;
    for (int i = 0; i < values.length; i++) {
      if (filled < top.length || values[i] > values[top[filled - 1]]) {
        int at = filled < top.length ? filled++ : filled - 1;
        for (; at > 0 && values[top[at - 1]] < values[i]; at--) {
          top[at] = top[at - 1];
        }
        top[at] = i;
      }
    }
    return top;
  }
}
