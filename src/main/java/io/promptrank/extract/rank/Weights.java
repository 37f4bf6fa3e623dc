package io.promptrank.extract.rank;

import java.util.Arrays;
import java.util.List;

/**
 * What {@code fit} makes.
 *
 * @param model the model that they were fitted with, without its revision, or {@code none}
 * @param language the code of the documents' language
 * @param text over the text's signals alone
 * @param all over the models' signals too; the same as {@code text} for {@code none}
 */
public record Weights(String model, String language, Regression text, Regression all) {
  /** In place of a model's name. */
  public static final String NO_MODEL = "none";

  /** Equal for equal weights, however their files are laid out. */
  public String checksum() {
    List<Integer> parts =
        List.of(
            Arrays.deepHashCode(text.signals()),
            text.words().hashCode(),
            Arrays.deepHashCode(all.signals()),
            all.words().hashCode());
    return "%08x".formatted(parts.hashCode());
  }
}
