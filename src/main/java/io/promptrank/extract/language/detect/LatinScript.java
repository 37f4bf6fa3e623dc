package io.promptrank.extract.language.detect;

import io.promptrank.extract.language.Grammar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells text in Latin script that is clearly not English. Thread-safe. */
final class LatinScript {
  static final String ENGLISH = "en";

  /** How much it takes: distinct words, and a lead over English beyond {@link #LEAD_A_LETTER}. */
  enum Evidence {
    /** For a sentence of a document that has much of another language. */
    SLIGHT(1, 0),
    /** For a document with a language's telltale words. */
    TOLD(3, 10),
    /** For a whole document. */
    FAIR(5, 20),
    /** For a sentence among English ones, where a formula is likelier than a quotation. */
    STRONG(7, 40);

    private final int words;
    private final double lead;

    Evidence(int words, double lead) {
      this.words = words;
      this.lead = lead;
    }
  }

  // Learned English words lean this far towards French or Italian; those languages lead by 1 to 3.
  private static final double LEAD_A_LETTER = 0.5;
  private static final int SAMPLE_WORDS = 200;

  private static final int LEAST_TELLTALES = 2;
  private static final int MOST_TELLTALES = 5;

  /** In log-likelihood: enough to settle a sentence, and nothing beside a paragraph's n-grams. */
  private static final double LEAD_A_TELLTALE = 6;

  private final List<Grammar> grammars;
  private final Profiles profiles =
      new Profiles(
          "en fr de es pt it nl sv da no fi is pl cs sk sl hr hu ro tr et lv lt sq ca eu cy id tl vi sw");

  LatinScript(List<Grammar> grammars) {
    this.grammars = grammars;
  }

  /** For all of a document's doubtful passages. A supported language's own words speak for it. */
  Optional<String> ofDocument(List<Passage> passages) {
    Set<String> words =
        passages.stream().flatMap(Passage::possibleTelltales).collect(Collectors.toSet());
    Map<String, Double> favoured = new HashMap<>();
    for (Grammar grammar : grammars) {
      long count = grammar.telltales().stream().filter(words::contains).count();
      if (count >= LEAST_TELLTALES) {
        favoured.put(grammar.code(), LEAD_A_TELLTALE * Math.min(count, MOST_TELLTALES));
      }
    }
    Optional<String> told =
        favoured.isEmpty() ? Optional.empty() : guess(passages, Evidence.TOLD, favoured);
    return told.filter(favoured::containsKey).or(() -> otherThanEnglish(passages, Evidence.FAIR));
  }

  /** The language of the passages together, if the evidence is against English. */
  Optional<String> otherThanEnglish(List<Passage> passages, Evidence needed) {
    return guess(passages, needed, Map.of());
  }

  private Optional<String> guess(
      List<Passage> passages, Evidence needed, Map<String, Double> favoured) {
    List<String> words =
        passages.stream()
            .flatMap(p -> p.runningWords().stream())
            .distinct()
            .limit(SAMPLE_WORDS)
            .toList();
    if (words.size() < needed.words) {
      return Optional.empty();
    }
    Profiles.Guess guess = profiles.guess(words, favoured);
    int letters = words.stream().mapToInt(String::length).sum();
    return guess.lead() > needed.lead + LEAD_A_LETTER * letters
        ? Optional.of(guess.language())
        : Optional.empty();
  }
}
