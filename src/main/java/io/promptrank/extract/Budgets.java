package io.promptrank.extract;

/**
 * How much of a document a fitted ranking reads.
 *
 * @param windows the most parts of it that the encoder reads
 */
public record Budgets(int words, int windows) {
  public static final Budgets DEFAULT = new Budgets(50_000, 4);

  private static final int MAX_WORDS = 1_000_000;
  private static final int MAX_WINDOWS = 16;

  public Budgets {
    require("max-document-words", words, MAX_WORDS);
    require("max-windows", windows, MAX_WINDOWS);
  }

  private static void require(String name, int value, int max) {
    if (value < 1 || value > max) {
      throw new IllegalArgumentException(name + " is " + value + "; it must be 1 to " + max);
    }
  }
}
