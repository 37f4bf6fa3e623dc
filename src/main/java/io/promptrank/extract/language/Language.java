package io.promptrank.extract.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.promptrank.extract.text.Prose;
import io.promptrank.extract.text.Sentences;
import io.promptrank.extract.text.Word;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;

/** Reads prose by one language's grammar. Thread-safe. */
public final class Language {
  // A longer word of the language in capitals is stressed; AIDS and CAN may be acronyms.
  private static final int LONGEST_WORDLIKE_ACRONYM = 4;

  private final Grammar grammar;
  private final Set<String> stopWords;
  private final Supplier<WordTagger> tagger;

  private Language(Grammar grammar) throws IOException {
    this.grammar = grammar;
    this.tagger = Suppliers.memoize(() -> Failable.get(grammar::loadTagger));
    // Words are parted by white space, and # starts a comment.
    String list = IOUtils.toString(Language.class.getResource(code() + "/stop-words.txt"), UTF_8);
    this.stopWords = Set.copyOf(List.of(list.replaceAll("(?m)^#.*", "").strip().split("\\s+")));
  }

  /** Every language, by its code. */
  public static SortedMap<String, Language> all() throws IOException {
    SortedMap<String, Language> all = new TreeMap<>();
    for (Grammar grammar : List.of(new English(), new French())) {
      all.put(grammar.code(), new Language(grammar));
    }
    return all;
  }

  /** Its ISO 639-1 code. */
  public String code() {
    return grammar.code();
  }

  public Grammar grammar() {
    return grammar;
  }

  /** A file in the language's own folder. */
  public InputStream resource(String name) {
    return Language.class.getResourceAsStream(code() + "/" + name);
  }

  /** Loads the tagger if need be, so that a language that no document is in costs nothing. */
  public WordTagger tagger() {
    return tagger.get();
  }

  /** The prose's sentences, untagged. */
  public List<List<Word>> sentences(Prose prose) {
    return Sentences.of(prose, stopWords::contains).stream().map(grammar::split).toList();
  }

  /** The form that a word shares with its plural and its other letter cases. */
  public String fold(Word word) {
    boolean acronyms = word.hasInnerCapital() && word.text().endsWith("s");
    return grammar.singular(
        TaggerClues.lower(acronyms ? grammar.singular(word.text()) : word.text()));
  }

  /** The log of one more than a lower-case word's count in the tagger's corpus. */
  public double commonness(String word) {
    return Math.log1p(tagger().count(word));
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
          tagger()
              .tag(
                  words.stream()
                      .map(word -> casing == Casing.SENTENCE ? word.text() : word.lowerCase())
                      .toList());
      for (int i = 0; i < words.size(); i++) {
        Word word = words.get(i);
        Tag before = i == 0 ? Tag.OTHER : taggings.get(i - 1).tag();
        boolean common = spellings.contains(word.lowerCase());
        boolean aside = grammar.isAside(words, i, casing);
        boolean acronym = !aside && isAcronym(word, taggings.get(i).tag(), before, casing);
        boolean label = casing == Casing.SENTENCE && grammar.isPartOfName(words, taggings, i);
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
        String base = acronym ? grammar.singular(word.text()) : name ? word.text() : fold;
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
