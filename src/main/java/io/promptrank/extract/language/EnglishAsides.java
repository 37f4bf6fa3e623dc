package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.util.List;
import java.util.Set;

/** Words that a treebank calls nouns, but that say when or how a text was written. */
final class EnglishAsides {
  private static final Set<String> COURTESIES =
      Set.of(
          "hello hi hey thanks thx regards sincerely pls plz asap btw fyi lol omg tho".split(" "));
  private static final Set<String> DAYS =
      Set.of(
          "yesterday today tonight tomorrow monday tuesday wednesday thursday friday saturday sunday"
              .split(" "));
  private static final Set<String> POINTERS = Set.of("last", "next", "this");
  private static final Set<String> PERIODS =
      Set.of("morning", "afternoon", "evening", "night", "week", "weekend", "month", "year");
  private static final Set<String> SUBJECT_PREFIXES = Set.of("re", "fw", "fwd");

  private EnglishAsides() {}

  static boolean isAside(List<Word> sentence, int at, Casing casing) {
    Word word = sentence.get(at);
    String lower = word.lowerCase();
    boolean last = at + 1 == sentence.size();
    if (DAYS.contains(lower)) {
      // Black Friday, USA Today and the Sunday Times are names.
      boolean besideCapital =
          (at > 0
                  && sentence.get(at - 1).isCapitalised()
                  && !sentence.get(at - 1).text().equals("On"))
              || (!last && sentence.get(at + 1).isCapitalised());
      return casing == Casing.CAPITALS || !word.isCapitalised() || !besideCapital;
    }
    if (startsRelativeTime(sentence, at) || startsRelativeTime(sentence, at - 1)) {
      return true;
    }
    if (SUBJECT_PREFIXES.contains(lower)) {
      return !last && sentence.get(at + 1).text().equals(":");
    }
    return COURTESIES.contains(lower);
  }

  /** As in "last week". */
  private static boolean startsRelativeTime(List<Word> sentence, int at) {
    return at >= 0
        && at + 1 < sentence.size()
        && POINTERS.contains(sentence.get(at).lowerCase())
        && PERIODS.contains(sentence.get(at + 1).lowerCase());
  }
}
