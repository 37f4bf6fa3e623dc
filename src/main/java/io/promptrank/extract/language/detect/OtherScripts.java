package io.promptrank.extract.language.detect;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.promptrank.extract.text.Word;
import java.lang.Character.UnicodeScript;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Names the language of text that is not in Latin script. Thread-safe. */
final class OtherScripts {
  private static final int SAMPLE_WORDS = 200;

  private final Profiles cyrillic = new Profiles("ru uk bg sr mk be");
  private final Profiles arabic = new Profiles("ar fa ur");
  private final Profiles devanagari = new Profiles("hi mr ne");

  /** For passages that are {@linkplain Passage#isInOtherScript in another script}: one or more. */
  String languageOf(List<Passage> passages) {
    List<String> sample =
        passages.stream()
            .flatMap(passage -> passage.words().stream())
            .map(Word::lowerCase)
            .filter(word -> word.codePoints().anyMatch(Passage::isOfOtherScript))
            .limit(SAMPLE_WORDS)
            .toList();
    Map<UnicodeScript, Long> letters =
        sample.stream()
            .flatMapToInt(String::codePoints)
            .filter(Passage::isOfOtherScript)
            .mapToObj(UnicodeScript::of)
            .collect(groupingBy(script -> script, TreeMap::new, counting()));
    return switch (Collections.max(letters.entrySet(), Map.Entry.comparingByValue()).getKey()) {
      case CYRILLIC -> cyrillic.guess(sample).language();
      case ARABIC -> arabic.guess(sample).language();
      case DEVANAGARI -> devanagari.guess(sample).language();
      case HAN -> letters.containsKey(UnicodeScript.HIRAGANA) ? "ja" : "zh";
      case HIRAGANA, KATAKANA -> "ja";
      case HANGUL -> "ko";
      case GREEK -> "el";
      case HEBREW -> "he";
      case THAI -> "th";
      case BENGALI -> "bn";
      case TAMIL -> "ta";
      case ARMENIAN -> "hy";
      case GEORGIAN -> "ka";
      default -> "und";
    };
  }
}
