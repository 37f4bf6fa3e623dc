package io.promptrank.extract.rank;

import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Signal;
import java.util.Arrays;
import java.util.List;

/**
 * What {@code fit} makes.
 *
 * @param model the language model that they were fitted with, without its revision, or {@code none}
 * @param language the code of the documents' language, or {@link #ANY_LANGUAGE}
 * @param first what scores every candidate, and so chooses the shortlist
 * @param all over the language model's signals too; the same as {@code first} where it has no part
 */
public record Weights(
    Method method, String model, String language, Regression first, Regression all) {
  /** In place of a model's name. */
  public static final String NO_MODEL = "none";

  /** ISO 639's code for many languages. */
  public static final String ANY_LANGUAGE = "mul";

  /**
   * The stages that weights are for. Raise a name's number whenever a release changes its results.
   */
  public enum Method {
    /** A tagger's candidates, the text's signals, T5 and the sentence model. */
    TAGGER("default-1"),
    /** The span model alone. */
    SPANS("spans-1"),
    /** The span model, and in English the tagger and T5 too. */
    BOTH("default-2");

    private final String ranking;

    Method(String ranking) {
      this.ranking = ranking;
    }

    /** Its name in an event, with the shipped weights. */
    public String ranking() {
      return ranking;
    }
  }

  /** Whether a language model scores the shortlist again. */
  public boolean asksModel() {
    return !model.equals(NO_MODEL) && (method == Method.TAGGER || language.equals("en"));
  }

  /** Equal for equal weights, however their files are laid out. */
  public String checksum() {
    List<Integer> parts =
        List.of(hash(first), first.words().hashCode(), hash(all), all.words().hashCode());
    return "%08x".formatted(parts.hashCode());
  }

  /** New signals and columns leave the checksum of an older file as it was. */
  private int hash(Regression regression) {
    return Arrays.deepHashCode(
        method != Method.TAGGER
            ? regression.signals()
            : Arrays.stream(regression.signals(), 0, Signal.OF_FORMAT_1.size())
                .map(row -> Arrays.copyOf(row, Evidence.COLUMNS_OF_FORMAT_1))
                .toArray());
  }
}
