package io.promptrank.extract.language.detect;

import io.promptrank.extract.text.Word;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A sentence, and what in it speaks for a language. */
public final class Passage {
  // Frequent in English, and no frequent word of another language in Latin script.
  private static final Set<String> ENGLISH =
      Set.of(
          ("the and of with that this these those from which who what when where how are were been"
                  + " has have not but it its they their there you your our she his would should could"
                  + " than then into about after please")
              .split(" "));
  // Frequent in English, though each is frequent in some other language too.
  private static final Set<String> SHARED =
      Set.of("a an as at be by can for in is on or to was we will".split(" "));
  private static final int WORDS_AN_ENGLISH_ONE = 12;
  // A character of these writes a syllable or more.
  private static final Set<UnicodeScript> DENSE =
      Set.of(
          UnicodeScript.HAN, UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL);
  private static final int DENSE_WEIGHT = 3;
  // Fewer letters of another script are symbols in a formula.
  private static final int SHORTEST_FOREIGN_WORD = 3;
  private static final int SHORTEST_RUN = 3;
  // In capitals, only its length tells running text from a name.
  private static final int SHORTEST_SHOUTED_RUN = 6;

  private final List<Word> words;
  private int latin;
  private int other;
  private int lettered;
  private int english;
  private int shared;

  Passage(List<Word> words) {
    this.words = words;
    for (Word word : words) {
      if (word.kind() == Word.Kind.LETTERS) {
        lettered++;
        // Further on, a capital marks a name, which any language may quote.
        String text = lettered == 1 ? word.lowerCase() : word.text();
        english += ENGLISH.contains(text) ? 1 : 0;
        shared += SHARED.contains(text) ? 1 : 0;
      }
      weigh(word);
    }
  }

  /** Whether it has the function words of English, and is long enough to be more than a name. */
  public static boolean isEnglishSentence(List<Word> words) {
    Passage passage = new Passage(words);
    return passage.isPlainlyEnglish() && passage.english + passage.shared > 1;
  }

  private void weigh(Word word) {
    int foreign = 0;
    String text = word.text();
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      int c = text.codePointAt(at);
      if (isOfOtherScript(c)) {
        foreign += DENSE.contains(UnicodeScript.of(c)) ? DENSE_WEIGHT : 1;
      } else if (word.kind() == Word.Kind.LETTERS && Character.isLetter(c)) {
        latin++;
      }
    }
    other += foreign >= SHORTEST_FOREIGN_WORD ? foreign : 0;
  }

  static boolean isOfOtherScript(int c) {
    return c > 0x7F
        && Character.isAlphabetic(c)
        && switch (UnicodeScript.of(c)) {
          case LATIN, COMMON, INHERITED -> false;
          default -> true;
        };
  }

  List<Word> words() {
    return words;
  }

  /** How much it says, in letters. */
  int weight() {
    return latin + other;
  }

  boolean isInOtherScript() {
    return other > latin;
  }

  boolean isPlainlyEnglish() {
    return english > 0 && english * WORDS_AN_ENGLISH_ONE >= lettered && !isInOtherScript();
  }

  /** Enough for a sentence among English ones. */
  boolean isLikelyEnglish() {
    return english > 0 || shared * WORDS_AN_ENGLISH_ONE >= lettered;
  }

  /** Its words up to any apostrophe. After the first, a capital marks a name, and so stays. */
  Stream<String> possibleTelltales() {
    return Stream.concat(
            Stream.of(words.get(0).lowerCase()), words.stream().skip(1).map(Word::text))
        .map(word -> word.indexOf('\'') < 0 ? word : word.substring(0, word.indexOf('\'') + 1));
  }

  /**
   * The ordinary words of its running text, in lower case. Names, identifiers and the items of a
   * list look foreign in any language, so they are left out.
   */
  List<String> runningWords() {
    boolean shouted =
        words.get(words.size() - 1).kind() == Word.Kind.SIGN
            && words.stream()
                .allMatch(word -> word.text().chars().noneMatch(Character::isLowerCase));
    List<String> running = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= words.size(); end++) {
      if (end == words.size() || words.get(end).kind() == Word.Kind.SIGN) {
        if (end - start >= (shouted ? SHORTEST_SHOUTED_RUN : SHORTEST_RUN)) {
          words.subList(start, end).stream()
              .filter(word -> isOrdinary(shouted ? word.lowerCase() : word.text()))
              .forEach(word -> running.add(word.lowerCase().replace('\'', ' ')));
        }
        start = end + 1;
      }
    }
    return running;
  }

  private static boolean isOrdinary(String word) {
    return (word.length() > 1 || word.charAt(0) > 0x7F)
        && word.chars().allMatch(c -> Character.isLowerCase(c) || c == '\'');
  }
}
