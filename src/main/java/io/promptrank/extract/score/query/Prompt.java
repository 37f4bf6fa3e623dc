package io.promptrank.extract.score.query;

/**
 * What the model is asked.
 *
 * @param encoder the encoder's input, with {@code {text}} where the document goes
 * @param decoder the decoder's input, with {@code {phrase}} where a candidate goes
 */
public record Prompt(String encoder, String decoder) {
  static final String TEXT = "{text}";
  static final String PHRASE = "{phrase}";

  public Prompt {
    requireOnce(TEXT, encoder, "encoder");
    requireOnce(PHRASE, decoder, "decoder");
  }

  private static void requireOnce(String slot, String template, String side) {
    int first = template.indexOf(slot);
    if (first < 0 || first != template.lastIndexOf(slot)) {
      throw new IllegalArgumentException(
          "The %s template must hold %s exactly once.".formatted(side, slot));
    }
  }
}
