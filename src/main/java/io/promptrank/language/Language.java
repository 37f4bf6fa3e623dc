package io.promptrank.language;

import io.promptrank.text.Prose;
import io.promptrank.text.Sentences;
import io.promptrank.text.Word;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What is known of one language. Thread-safe. */
public final class Language {
  // A longer word of the language in capitals is stressed; AIDS and CAN may be acronyms.
  private static final int LONGEST_WORDLIKE_ACRONYM = 4;
  private static final Set<String> ROMAN_NUMERALS =
      Set.of("II", "III", "IV", "VI", "VII", "VIII", "IX");

  private interface Asides {
    boolean isAside(List<Word> sentence, int at, Casing casing);
  }

  private final String code;
  private final Tagger tagger;
  private final Set<String> stopWords;
  private final UnaryOperator<String> singular;
  private final Asides asides;

  private Language(
      String code,
      Tagger tagger,
      Set<String> stopWords,
      UnaryOperator<String> singular,
      Asides asides) {
    this.code = code;
    this.tagger = tagger;
    this.stopWords = stopWords;
    this.singular = singular;
    this.asides = asides;
  }

  public static Language english() throws IOException {
    try (InputStream model = Resources.open("en/tagger.gz")) {
      return new Language(
          "en",
          new Tagger(TaggerModel.read(model)),
          Resources.words("en/stop-words.txt"),
          EnglishPlurals::singular,
          EnglishAsides::isAside);
    }
  }

  /** Its ISO 639-1 code. */
  public String code() {
    return code;
  }

  /** The prose's sentences, untagged. */
  public List<List<Word>> sentences(Prose prose) {
    return Sentences.of(prose, stopWords::contains);
  }

  /** The form that a word shares with its plural and its other letter cases. */
  public String fold(Word word) {
    boolean acronyms = word.hasInnerCapital() && word.text().endsWith("s");
    return singular.apply(TaggerClues.lower(acronyms ? singular.apply(word.text()) : word.text()));
  }

  /** The log of one more than a lower-case word's count in the tagger's corpus. */
  public double commonness(String word) {
    return Math.log1p(tagger.count(word));
  }

  /** Every token of the prose, punctuation included, in order. */
  public List<Token> tag(Prose prose) {
    List<List<Word>> sentences = sentences(prose);
    Set<String> spellings = new HashSet<>();
    sentences.forEach(words -> words.forEach(word -> spellings.add(word.text())));
    Map<String, String> folded = new HashMap<>();
    List<Token> tokens = new ArrayList<>();
    for (int sentence = 0; sentence < sentences.size(); sentence++) {
      List<Word> words = sentences.get(sentence);
      Casing casing = Casing.of(words);
      List<Tagging> taggings =
          tagger.tag(
              words.stream()
                  .map(word -> casing == Casing.SENTENCE ? word.text() : word.lowerCase())
                  .toList());
      for (int i = 0; i < words.size(); i++) {
        Word word = words.get(i);
        Tag before = i == 0 ? Tag.OTHER : taggings.get(i - 1).tag();
        boolean common = spellings.contains(word.lowerCase());
        boolean aside = asides.isAside(words, i, casing);
        boolean acronym = !aside && isAcronym(word, taggings.get(i).tag(), before, casing);
        boolean label = casing == Casing.SENTENCE && isLabel(words, taggings, i);
        Tagging tagging =
            aside
                ? Tagging.certain(Tag.ADVERB)
                : corrected(taggings.get(i), word, acronym || label);
        boolean capital = casing == Casing.SENTENCE && word.isCapitalised();
        boolean signed =
            word.isCapitalised() && (word.text().endsWith("+") || word.text().endsWith("#"));
        boolean name =
            acronym
                || signed
                || label
                || (tagging.tag() == Tag.PROPER_NOUN
                    && word.isCapitalised()
                    && !common
                    && casing != Casing.CAPITALS);
        String fold = folded.computeIfAbsent(word.text(), text -> fold(word));
        String base = acronym ? singular.apply(word.text()) : name ? word.text() : fold;
        boolean stopWord = !acronym && stopWords.contains(word.lowerCase()) && !label;
        tokens.add(new Token(word, tagging, sentence, stopWord, fold, base, capital, name));
      }
    }
    return tokens;
  }

  /** A word in capitals may be stressed instead: "do NOT unplug it". */
  private boolean isAcronym(Word word, Tag tag, Tag before, Casing casing) {
    if (word.kind() != Word.Kind.LETTERS || !word.hasInnerCapital()) {
      return false;
    }
    if (casing == Casing.CAPITALS) {
      return word.text().chars().anyMatch(Character::isDigit);
    }
    if (!word.text().chars().allMatch(Character::isUpperCase)
        || commonness(word.lowerCase()) == 0) {
      return true;
    }
    boolean nominal = tag.isNoun() || tag == Tag.PRONOUN || before == Tag.DETERMINER;
    return nominal && word.text().length() <= LONGEST_WORDLIKE_ACRONYM;
  }

  /** As in "T cells", "vitamin A" and "World War II", though most are on the stop list. */
  private static boolean isLabel(List<Word> words, List<Tagging> taggings, int at) {
    String word = words.get(at).text();
    boolean afterNoun = at > 0 && taggings.get(at - 1).tag().isNoun();
    if (word.equals("I")) {
      return afterNoun
          && words.get(at - 1).isCapitalised()
          && (at + 1 == words.size() || !Tagger.isFinite(taggings.get(at + 1).tag()));
    }
    return word.length() == 1
        ? words.get(at).isCapitalised() && (afterNoun || !word.equals("A"))
        : afterNoun && ROMAN_NUMERALS.contains(word);
  }

  private static Tagging corrected(Tagging tagging, Word word, boolean name) {
    Tag tag = tagging.tag();
    boolean nominal = tag.isNoun() || tag == Tag.ADJECTIVE;
    return switch (word.kind()) {
      case LETTERS -> name && !nominal ? Tagging.certain(Tag.PROPER_NOUN) : tagging;
      case NUMBER -> Tagging.certain(Tag.NUMBER);
      case CLITIC ->
          Tagging.certain(
              tag == Tag.POSSESSIVE || word.text().length() == 1 ? Tag.POSSESSIVE : Tag.OTHER);
      default -> Tagging.certain(Tag.OTHER);
    };
  }
}
