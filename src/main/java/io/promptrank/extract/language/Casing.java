package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.util.List;

/** How a sentence uses capitals, which decides what a capital says of a word. */
public enum Casing {
  /** A capital marks a name. */
  SENTENCE,
  /** Most words start with a capital; acronyms can still be told. */
  TITLE,
  /** Most words are in capitals, so none can be told for a name. */
  CAPITALS;

  static Casing of(List<Word> sentence) {
    int words = 0;
    int capitals = 0;
    int longWords = 0;
    int capitalised = 0;
    for (Word word : sentence) {
      if (word.kind() == Word.Kind.LETTERS) {
        boolean plain = word.text().chars().allMatch(Character::isLetter);
        boolean small = word.text().chars().anyMatch(Character::isLowerCase);
        words += plain || small ? 1 : 0;
        capitals += plain && !small && word.isCapitalised() ? 1 : 0;
        longWords += word.text().length() > 4 ? 1 : 0;
        capitalised += word.text().length() > 4 && word.isCapitalised() ? 1 : 0;
      }
    }
    if (capitalised > 0 && capitals > 0.7 * words) {
      return CAPITALS;
    }
    return capitalised > 2 && capitalised > 0.9 * longWords ? TITLE : SENTENCE;
  }
}
