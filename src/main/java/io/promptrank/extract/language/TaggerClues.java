package io.promptrank.extract.language;

import io.promptrank.extract.language.TaggerModel.Known;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the tagger may know of each word of a sentence, in training as in use. Technical prose is
 * full of words that the corpus lacks, so most clues go by a word's form and by the classes that it
 * and its neighbours can have.
 */
final class TaggerClues {
  private static final String UNKNOWN = "?";
  private static final int MARGIN = 2;
  private static final String ONLY_VERB = "" + letter(Tag.VERB) + letter(Tag.AUXILIARY);

  /** {@code known} is the word in lower case, if the lexicon has it. */
  private record Seen(String lower, String known, String classes, String shape, String ending) {}

  private static final Seen EDGE = new Seen("", "$", "$", "$", "$");

  private final Function<String, @Nullable Known> lexicon;
  private final List<Seen> words = new ArrayList<>();
  private final boolean heading;
  private int lastVerb = -1;

  TaggerClues(List<String> sentence, Function<String, @Nullable Known> lexicon) {
    this.lexicon = lexicon;
    boolean cased = sentence.stream().anyMatch(word -> !word.equals(lower(word)));
    words.addAll(List.of(EDGE, EDGE));
    for (String word : sentence) {
      Seen seen = see(word, cased);
      if (ONLY_VERB.contains(seen.classes())) {
        lastVerb = words.size() - MARGIN;
      }
      words.add(seen);
    }
    words.addAll(List.of(EDGE, EDGE));
    heading = ".?!\")".indexOf(sentence.get(sentence.size() - 1).charAt(0)) < 0;
  }

  static char letter(Tag tag) {
    return (char) ('a' + tag.ordinal());
  }

  /** The clues to the word that follows those with the tags {@code before}. */
  List<String> next(List<Tag> before, boolean verbBefore) {
    int index = before.size();
    Seen word = words.get(index + MARGIN);
    Seen last = words.get(index + MARGIN - 1);
    Seen next = words.get(index + MARGIN + 1);
    Seen afterNext = words.get(index + MARGIN + 2);
    String tag = index > 0 ? String.valueOf(letter(before.get(index - 1))) : "$";
    String tags = (index > 1 ? letter(before.get(index - 2)) : '$') + tag;
    String verbs = (verbBefore ? "<" : "") + (lastVerb > index ? ">" : "") + (heading ? "h" : "");
    String lower = word.lower();
    String head = lower.substring(lower.lastIndexOf('-') + 1);
    List<String> clues = new ArrayList<>(40);
    add(clues, "w", word.known());
    add(clues, "c", word.classes());
    add(clues, "s", word.shape(), index == 0 ? "first" : "");
    add(clues, "sc", word.shape(), word.classes());
    add(clues, "sss", last.shape(), word.shape(), next.shape());
    add(clues, "k", kin(head), ending(lower, 1));
    for (int letters = 1; letters <= Math.min(5, lower.length() - 1); letters++) {
      add(clues, "e", ending(lower, letters));
    }
    add(clues, "p", lower.substring(0, Math.min(3, lower.length())));
    add(clues, "t", tag);
    add(clues, "tt", tags);
    add(clues, "tw", tag, word.known());
    add(clues, "tc", tag, word.classes());
    add(clues, "ttc", tags, word.classes());
    add(clues, "te", tag, word.ending());
    add(clues, "tcc", tag, word.classes(), next.classes());
    add(clues, "tec", tag, word.ending(), next.classes());
    add(clues, "tcv", tag, word.classes(), verbs);
    add(clues, "ev", word.ending(), verbs);
    add(clues, "-w", last.known());
    add(clues, "--w", words.get(index).known());
    add(clues, "-ww", last.known(), word.known());
    add(clues, "-wc", last.known(), word.classes());
    add(clues, "-ee", ending(last.lower(), 1), ending(lower, 1), tag);
    add(clues, "+w", next.known());
    add(clues, "+c", next.classes());
    add(clues, "+e", next.ending());
    add(clues, "w+w", word.known(), next.known());
    add(clues, "w+c", word.known(), next.classes());
    add(clues, "c+w", word.classes(), next.known());
    add(clues, "e+w", word.ending(), next.known());
    add(clues, "c+c", word.classes(), next.classes());
    add(clues, "+cc", next.classes(), afterNext.classes());
    add(clues, "++w", afterNext.known());
    return clues;
  }

  private Seen see(String word, boolean cased) {
    String lower = lower(word);
    String classes = classes(lower);
    String ending = ending(lower, 2);
    return classes.isEmpty()
        ? new Seen(lower, UNKNOWN, UNKNOWN + ending, shape(word, cased), ending)
        : new Seen(lower, lower, classes, shape(word, cased), ending);
  }

  /** The classes of a word, or of a compound's last part, without its final s and with one. */
  private String kin(String head) {
    String bare = head.endsWith("s") ? head.substring(0, head.length() - 1) : head;
    return classes(bare) + "/" + classes(bare + "s");
  }

  private String classes(String word) {
    Known known = lexicon.apply(word);
    return known == null ? "" : known.classes();
  }

  /** Each run of capitals, small letters or digits as one character: "COVID-19" is "XX-9". */
  private static String shape(String word, boolean cased) {
    StringBuilder shape = new StringBuilder();
    for (int i = 0; i < word.length() && shape.length() < 5; i++) {
      char c = word.charAt(i);
      char kind = Character.isDigit(c) ? '9' : c < 0x80 ? c : '*';
      if (Character.isLetter(c)) {
        kind = Character.isUpperCase(c) ? 'X' : cased ? 'x' : 'o';
      }
      if (i == 0 || kind != shape.charAt(shape.length() - 1) || (i == 1 && kind == 'X')) {
        shape.append(kind);
      }
    }
    return shape.toString();
  }

  private static String ending(String word, int letters) {
    return word.substring(Math.max(0, word.length() - letters));
  }

  static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  private static void add(List<String> clues, String name, String value) {
    clues.add(name + ' ' + value);
  }

  private static void add(List<String> clues, String name, String first, String second) {
    clues.add(name + ' ' + first + ' ' + second);
  }

  private static void add(List<String> clues, String name, String a, String b, String c) {
    clues.add(name + ' ' + a + ' ' + b + ' ' + c);
  }
}
