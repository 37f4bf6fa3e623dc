package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Korean attaches particles, and the verbs "do", "become" and "be", to a noun. No dictionary is
 * needed to offer those cuts.
 */
public final class Korean {
  private static final Pattern ENDING =
      Pattern.compile(
          "(?:에서|에게|한테|으로|부터|까지|보다|처럼|마다|라고|라는|[들이가은는을를의에로와과도만나랑께서써란요])++$"
              + "|[하합했해한할함되됩됐돼된될였인적]|입니|예요|이[에었다고며죠야지]|시[키켜킨]|드[리립려]");

  // These particles have one form after a consonant, and another after a vowel.
  private static final String AFTER_CONSONANT = "이은을과";
  private static final String AFTER_VOWEL = "가는를와";

  private static final char FIRST_SYLLABLE = '가';
  private static final char LAST_SYLLABLE = '힣';

  /** Unicode lists each open syllable, and then its 27 closed ones. */
  private static final int ENDINGS_A_SYLLABLE = 28;

  private Korean() {}

  static boolean isHangul(int c) {
    return c >= FIRST_SYLLABLE && c <= LAST_SYLLABLE;
  }

  /** Whether an ending that was cut off marks a noun's role in its sentence. */
  public static boolean isParticle(String ending) {
    return (AFTER_CONSONANT + AFTER_VOWEL + "에의으").contains(ending.substring(0, 1));
  }

  /** Adds a word to {@code words}, with each possible ending as a clitic of its own. */
  static void cutEndings(Word word, List<Word> words) {
    String text = word.text();
    int from = 0;
    if (isHangul(text.charAt(text.length() - 1))) {
      Matcher ending = ENDING.matcher(text);
      for (int at = 1; at < text.length(); at++) {
        if (mayFollow(text.charAt(at - 1), text.charAt(at))
            && ending.region(at, text.length()).lookingAt()) {
          words.add(from == 0 ? word.part(0, at) : word.part(from, at, Word.Kind.CLITIC));
          from = at;
        }
      }
    }
    words.add(from == 0 ? word : word.part(from, text.length(), Word.Kind.CLITIC));
  }

  private static boolean mayFollow(char before, char next) {
    boolean open = (before - FIRST_SYLLABLE) % ENDINGS_A_SYLLABLE == 0;
    return !isHangul(before) || (open ? AFTER_CONSONANT : AFTER_VOWEL).indexOf(next) < 0;
  }
}
