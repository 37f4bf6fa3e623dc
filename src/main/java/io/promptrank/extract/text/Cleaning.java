package io.promptrank.extract.text;

import java.util.function.Predicate;

/**
 * Whether text from the wild is repaired, and what surrounds it set aside.
 *
 * @param isWord whether a word in lower case is a usual English one
 */
public record Cleaning(boolean on, Predicate<String> isWord) {
  public static final Cleaning OFF = new Cleaning(false, word -> false);
}
