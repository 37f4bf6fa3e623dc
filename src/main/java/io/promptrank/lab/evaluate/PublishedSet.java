package io.promptrank.lab.evaluate;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The test sets of the PromptRank paper (Kong et al., ACL 2023), with its F1 for T5-base. */
enum PublishedSet {
  INSPEC(500, 4912, 31.73, 37.88, 38.17),
  SEMEVAL2017(494, 8543, 27.14, 37.76, 41.57),
  SEMEVAL2010(100, 1506, 17.24, 20.66, 21.35),
  DUC2001(307, 2479, 27.39, 31.59, 31.01),
  NUS(211, 2458, 17.24, 20.13, 20.12),
  KRAPIVIN(460, 2641, 16.11, 16.71, 16.02);

  private final int documents;
  private final int labels;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Double> f1;

  PublishedSet(int documents, int labels, Double... f1) {
    this.documents = documents;
    this.labels = labels;
    this.f1 = List.of(f1);
  }

  /** Empty for any other set. A name is not enough: a sample or another split may share it. */
  static List<Double> f1Of(String name, long documents, long labels) {
    String letters = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
    return Arrays.stream(values())
        .filter(s -> letters.contains(s.name()) && s.documents == documents && s.labels == labels)
        .findFirst()
        .map(s -> s.f1)
        .orElse(List.of());
  }
}
