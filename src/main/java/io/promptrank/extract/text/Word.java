package io.promptrank.extract.text;

import java.util.Locale;

/**
 * A token of prose.
 *
 * @param text its characters, with plain apostrophes, quotation marks and hyphens
 * @param start its offset in {@link Prose#text()}
 */
public record Word(String text, int start, int end, Kind kind) {

  /** What a token is made of. */
  public enum Kind {
    /** It has a letter. */
    LETTERS,
    /** Figures, also as a price, a time or a version. */
    NUMBER,
    /**
     * The end of a contraction or a possessive, such as {@code n't} or {@code 's}; or a Korean
     * particle.
     */
    CLITIC,
    /** A URL, an e-mail address, a path, a hash, or a run of characters too long to be a word. */
    OPAQUE,
    /** Punctuation, a symbol or an emoji. */
    SIGN
  }

  /** The characters of a word of letters from one index to another, as a word. */
  public Word part(int from, int to) {
    boolean letters = text.substring(from, to).codePoints().anyMatch(Character::isLetter);
    return part(from, to, letters ? Kind.LETTERS : Kind.NUMBER);
  }

  public Word part(int from, int to, Kind of) {
    return new Word(text.substring(from, to), start + from, start + to, of);
  }

  /** Whether it is in a script that puts no space between words. */
  public boolean isUnspaced() {
    return UnspacedScripts.has(text.codePointAt(0));
  }

  public String lowerCase() {
    return text.toLowerCase(Locale.ROOT);
  }

  public boolean isCapitalised() {
    return Character.isUpperCase(text.codePointAt(0));
  }

  /** Whether a capital follows the first character, as in NASA, iPhone and mRNA. */
  public boolean hasInnerCapital() {
    for (int i = 1; i < text.length(); i++) {
      if (Character.isUpperCase(text.charAt(i)) && !followsHyphenInTitleCase(i)) {
        return true;
      }
    }
    return false;
  }

  private boolean followsHyphenInTitleCase(int i) {
    return text.charAt(i - 1) == '-'
        && i + 1 < text.length()
        && Character.isLowerCase(text.charAt(i + 1));
  }
}
