package io.promptrank.extract.rank;

import io.promptrank.extract.language.English;
import io.promptrank.extract.language.Grammar;
import io.promptrank.extract.score.query.Prompt;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The knobs of the paper's ranking.
 *
 * @param alpha the power of a phrase's length that its log-probability is divided by
 * @param gamma how little position matters in a short document
 * @param encoder the template for every language, or null for each one's own
 * @param decoder likewise
 */
public record PaperSettings(
    double alpha, double gamma, @Nullable String encoder, @Nullable String decoder) {
  /** The values in the paper. */
  public static final PaperSettings PUBLISHED = new PaperSettings(0.6, 1.2e8, null, null);

  /** The largest gamma, beside which every position rounds to nothing. */
  public static final double NO_POSITION = 1e30;

  public PaperSettings {
    if (!(alpha >= 0 && alpha <= 10)) {
      throw new IllegalArgumentException("alpha is " + alpha + "; it must be 0 to 10");
    }
    if (!(gamma >= 0 && gamma <= NO_POSITION)) {
      throw new IllegalArgumentException("gamma is " + gamma + "; it must be 0 to 1e30");
    }
    // Refuses a template without its slot.
    prompt(encoder, decoder, English.PROMPTS);
  }

  public PaperSettings withAlpha(double alpha) {
    return new PaperSettings(alpha, gamma, encoder, decoder);
  }

  public PaperSettings withGamma(double gamma) {
    return new PaperSettings(alpha, gamma, encoder, decoder);
  }

  public PaperSettings withEncoder(String encoder) {
    return new PaperSettings(alpha, gamma, encoder, decoder);
  }

  public PaperSettings withDecoder(String decoder) {
    return new PaperSettings(alpha, gamma, encoder, decoder);
  }

  public Prompt promptIn(Grammar grammar) {
    return prompt(encoder, decoder, grammar.prompts());
  }

  private static Prompt prompt(
      @Nullable String encoder, @Nullable String decoder, Grammar.Prompts own) {
    return new Prompt(
        Objects.requireNonNullElse(encoder, own.encoder()),
        Objects.requireNonNullElse(decoder, own.decoder()));
  }
}
