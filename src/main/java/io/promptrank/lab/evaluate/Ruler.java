package io.promptrank.lab.evaluate;

import io.promptrank.lab.labels.Stems;
import java.util.List;
import java.util.Locale;

/** A way to count a document's top phrases. Under each, a phrase hits if a label has its stems. */
public enum Ruler {
  /** As the PromptRank paper counts: a singular and its plural take two places, and both hit. */
  PAPER,
  /** Only the first phrase with the same stems takes a place. */
  MERGED;

  /** The stems of the phrases that take a place, in order. */
  List<String> places(List<String> phrases, Stems stems) {
    return switch (this) {
      case PAPER ->
          phrases.stream().map(p -> p.toLowerCase(Locale.ROOT)).distinct().map(stems::of).toList();
      case MERGED -> phrases.stream().map(stems::of).distinct().toList();
    };
  }

  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
