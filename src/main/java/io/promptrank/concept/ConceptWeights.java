package io.promptrank.concept;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * How contenders are scored.
 *
 * @param byMeaning whether they need the sentence model
 * @param floor the least score of a concept, unless the options give one
 * @param precedents null for weights that know no training documents
 */
public record ConceptWeights(
    boolean byMeaning,
    Network network,
    double floor,
    @Nullable Precedents precedents,
    String checksum) {
  /** Those that need no labels from the user. */
  public static ConceptWeights shipped(boolean byMeaning, Taxonomy taxonomy) {
    String name = byMeaning ? "meaning.json" : "spelling.json";
    return Failable.get(
        () ->
            ConceptWeightsJson.read(
                IOUtils.toString(ConceptWeights.class.getResource(name), UTF_8), name, taxonomy));
  }
}
