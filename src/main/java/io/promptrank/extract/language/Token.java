package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.util.List;

/**
 * A tagged word.
 *
 * @param sentence the index of its sentence
 * @param stopWord whether it is on the stop list, and no acronym such as WHO
 * @param folded what its variants share: in English and French, its singular in lower case
 * @param base the word as it would end a phrase's key: lower case and singular, unless it is a name
 * @param capital whether it has a capital in a sentence where most words have none
 * @param name whether it is a name or an acronym, which keeps its form in a key
 */
public record Token(
    Word word,
    Tagging tagging,
    int sentence,
    boolean stopWord,
    String folded,
    String base,
    boolean capital,
    boolean name) {

  public Tag tag() {
    return tagging.tag();
  }

  /** Whether it is there for the grammar alone. */
  public boolean functionWord() {
    return stopWord
        || switch (tag()) {
          case PRONOUN, DETERMINER, AUXILIARY, CONJUNCTION, PARTICLE -> true;
          default -> false;
        };
  }

  /** Whether it is a greeting, a day or the like. */
  public boolean aside() {
    return tagging.equals(Tagging.ASIDE);
  }

  /** Whether it has a plural's ending, as a verb in the third person has too. */
  public boolean plural() {
    return word.lowerCase().length() > folded.length();
  }

  /** Whether it is an acronym or a name such as iPhone, in a sentence whose case can tell. */
  public boolean acronym() {
    return name && word.hasInnerCapital();
  }

  /** Whether it is a noun or an adjective, and no stop word. */
  boolean isNominal() {
    return !stopWord && (tag().isNoun() || tag() == Tag.ADJECTIVE);
  }

  /** Whether there is a token at an index, in one sentence with the token before it. */
  public static boolean joins(List<Token> tokens, int at) {
    return at > 0
        && at < tokens.size()
        && tokens.get(at).sentence() == tokens.get(at - 1).sentence();
  }
}
