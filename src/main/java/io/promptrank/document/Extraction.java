package io.promptrank.document;

import java.util.List;

/**
 * What was found in one document.
 *
 * @param keyphrases by falling score
 * @param concepts by falling score; empty without a taxonomy
 * @param language an ISO 639-1 code, or {@code und} where it is not known
 * @param warnings empty when all of the document was read
 */
public record Extraction(
    List<Keyphrase> keyphrases,
    List<Concept> concepts,
    String language,
    List<Warning> warnings,
    Provenance extractor) {

  /**
   * What made a result. Two results are comparable when these are equal.
   *
   * @param model its name and short revision, such as {@code google-t5/t5-base@a9723ea}
   * @param ranking its name and version
   * @param settings a hash of every setting that affects results, the document's own included
   */
  public record Provenance(String model, String ranking, String settings) {}

  /** With no concepts. */
  public Extraction(
      List<Keyphrase> keyphrases, String language, List<Warning> warnings, Provenance extractor) {
    this(keyphrases, List.of(), language, warnings, extractor);
  }

  /** Copies the lists. */
  public Extraction {
    concepts = List.copyOf(concepts);
    keyphrases = List.copyOf(keyphrases);
    warnings = List.copyOf(warnings);
  }
}
