package io.promptrank.config;

import java.util.Collection;
import java.util.Comparator;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that was meant. */
public final class Spelling {
  private Spelling() {}

  public static String nearest(String typed, Collection<String> names) {
    return names.stream()
        .min(
            Comparator.<String>comparingInt(name -> distance(typed, name))
                .thenComparing(Comparator.naturalOrder()))
        .orElseThrow();
  }

  /** How many letters are added, lost, changed or swapped. */
  public static int distance(String typed, String name) {
    return new DamerauLevenshteinDistance().apply(typed, name);
  }
}
