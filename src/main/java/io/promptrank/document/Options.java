package io.promptrank.document;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Which phrases to return. An option that is not set takes the extractor's value, and then the
 * default that its accessor names. Each {@code with} method returns a copy, and throws {@link
 * IllegalArgumentException} for a value out of range.
 */
public final class Options {
  /** Sets nothing. */
  public static final Options NONE = new Options(Map.of());

  private static final int MAX_TOP_K = 200;

  private final Map<String, Object> values;

  private Options(Map<String, Object> values) {
    this.values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  /** The most phrases to return; 10 by default. */
  public int topK() {
    return (int) values.getOrDefault("top_k", 10);
  }

  /** The lowest score to return; no bound by default. */
  public double minScore() {
    return (double) values.getOrDefault("min_score", Double.NEGATIVE_INFINITY);
  }

  /** The fewest words in a phrase; 1 by default. */
  public int minWords() {
    return (int) values.getOrDefault("min_words", 1);
  }

  /** The most words in a phrase; no bound by default. */
  public int maxWords() {
    return (int) values.getOrDefault("max_words", Integer.MAX_VALUE);
  }

  public Options withTopK(int topK) {
    require(topK >= 1 && topK <= MAX_TOP_K, "top_k is " + topK + "; it must be 1 to " + MAX_TOP_K);
    return with("top_k", topK);
  }

  public Options withMinScore(double minScore) {
    require(!Double.isNaN(minScore), "min_score must be a number");
    return with("min_score", minScore);
  }

  public Options withMinWords(int minWords) {
    require(minWords >= 1, "min_words is " + minWords + "; it must be 1 or more");
    return with("min_words", minWords);
  }

  public Options withMaxWords(int maxWords) {
    require(maxWords >= 1, "max_words is " + maxWords + "; it must be 1 or more");
    return with("max_words", maxWords);
  }

  /**
   * These options, with {@code defaults} for what they do not set.
   *
   * @throws IllegalArgumentException if the two contradict each other
   */
  public Options orElse(Options defaults) {
    Map<String, Object> merged = new TreeMap<>(defaults.values);
    merged.putAll(values);
    return checked(merged);
  }

  private Options with(String name, Object value) {
    Map<String, Object> changed = new TreeMap<>(values);
    changed.put(name, value);
    return checked(changed);
  }

  private static Options checked(Map<String, Object> values) {
    Options options = new Options(values);
    require(
        options.minWords() <= options.maxWords(),
        "min_words is " + options.minWords() + ", more than max_words, " + options.maxWords());
    return options;
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Options that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
