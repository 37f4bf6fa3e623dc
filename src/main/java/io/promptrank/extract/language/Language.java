package io.promptrank.extract.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import io.promptrank.extract.text.Prose;
import io.promptrank.extract.text.Sentences;
import io.promptrank.extract.text.Word;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;

/** Reads prose by one language's grammar. Thread-safe. */
public final class Language {
  // A longer word of the language in capitals is stressed; AIDS and CAN may be acronyms.
  private static final int LONGEST_WORDLIKE_ACRONYM = 4;

  /** How a ranking wants its words. */
  public enum Reading {
    /** Parted by spaces and signs, and tagged by the language's own tagger. */
    TAGGER,
    /** The same, but in any script. */
    TAGGER_ANY_SCRIPT,
    /** In any script, and left for the span model to tag. */
    SPAN_MODEL
  }

  private final Grammar grammar;
  private final Reading reading;
  private final Set<String> stopWords;
  private final Supplier<WordTagger> tagger;

  private Language(Grammar grammar, Reading reading) {
    this.grammar = grammar;
    this.reading = reading;
    this.tagger = Suppliers.memoize(() -> Failable.get(grammar::loadTagger));
    URL list = Language.class.getResource(code() + "/stop-words.txt");
    this.stopWords = list == null ? Set.of() : wordsIn(list);
  }

  public static Language english(Reading reading) {
    return new Language(new English(), reading);
  }

  public static Language french(Reading reading) {
    return new Language(new French(), reading);
  }

  /** Any other language, by its ISO 639 code. */
  public static Language other(String code) {
    return new Language(new AnyGrammar(code), Reading.SPAN_MODEL);
  }

  /** Of a list in which white space parts words, and {@code #} or {@code |} starts a comment. */
  public static Set<String> wordsIn(URL list) {
    String text = Failable.get(() -> IOUtils.toString(list, UTF_8));
    return Set.copyOf(List.of(text.replaceAll("(?m)^#.*|\\|.*", "").strip().split("\\s+")));
  }

  /** Whether {@link #tag} tells the classes of words. If not, {@link #retag} must follow. */
  public boolean tags() {
    return reading != Reading.SPAN_MODEL;
  }

  public boolean isStopWord(String lowerCase) {
    return stopWords.contains(lowerCase);
  }

  /** Its ISO 639-1 code. */
  public String code() {
    return grammar.code();
  }

  public Grammar grammar() {
    return grammar;
  }

  /** Starts to load the tagger, beside whatever else is loading. */
  public void preload() {
    new Thread(this::tagger, "promptrank-loader").start();
  }

  /** Loads the tagger if need be, so that a language that no document is in costs nothing. */
  public WordTagger tagger() {
    return tagger.get();
  }

  /** The prose's sentences, untagged. */
  public List<List<Word>> sentences(Prose prose) {
    return Sentences.of(prose, stopWords::contains, reading != Reading.TAGGER).stream()
        .map(grammar::split)
        .toList();
  }

  /**
   * The form that a word shares with its inflections and its other letter cases. Where words have
   * no sure edges it has a space between letters, so that every way to cut a phrase gives the same.
   */
  public String fold(Word word) {
    String stem = grammar.stem(singular(word));
    boolean unsure =
        reading != Reading.TAGGER && (word.isUnspaced() || Korean.isHangul(stem.charAt(0)));
    return unsure ? stem.codePoints().mapToObj(Character::toString).collect(joining(" ")) : stem;
  }

  private String singular(Word word) {
    boolean acronyms = word.hasInnerCapital() && word.text().endsWith("s");
    return grammar.singular(grammar.lower(acronyms ? grammar.singular(word.text()) : word.text()));
  }

  /** What a phrase shares with its other spellings, in any document. */
  public String group(String phrase) {
    return grammar instanceof English
        ? Groups.inEnglish(phrase)
        : Groups.of(phrase, grammar, code());
  }

  /** The log of one more than a lower-case word's count in the tagger's corpus. */
  public double commonness(String word) {
    // The French tagger is too slow to load for its counts alone.
    return tags() || grammar instanceof English ? Math.log1p(tagger().count(word)) : 0;
  }

  /** Every token of the prose, punctuation included, in order. */
  public List<Token> tag(Prose prose) {
    List<List<Word>> sentences = sentences(prose);
    WordTagger own = tags() ? tagger() : WordTagger.NONE;
    List<Tagging> taggings = new ArrayList<>();
    for (List<Word> words : sentences) {
      boolean cased = Casing.of(words) == Casing.SENTENCE;
      taggings.addAll(
          own.tag(words.stream().map(word -> cased ? word.text() : word.lowerCase()).toList()));
    }
    return tokens(sentences, taggings, new HashMap<>());
  }

  /** The same tokens, with the span model's view of each. */
  public List<Token> retag(List<Token> tokens, List<Tagging> taggings) {
    Map<Integer, List<Word>> sentences = new LinkedHashMap<>();
    Map<String, String> folded = new HashMap<>();
    for (Token token : tokens) {
      sentences.computeIfAbsent(token.sentence(), index -> new ArrayList<>()).add(token.word());
      folded.put(token.word().text(), token.folded());
    }
    return tokens(List.copyOf(sentences.values()), taggings, folded);
  }

  private List<Token> tokens(
      List<List<Word>> sentences, List<Tagging> all, Map<String, String> folded) {
    Set<String> spellings = new HashSet<>();
    sentences.forEach(words -> words.forEach(word -> spellings.add(word.text())));
    Map<String, String> singulars = new HashMap<>();
    List<Token> tokens = new ArrayList<>();
    for (int sentence = 0; sentence < sentences.size(); sentence++) {
      List<Word> words = sentences.get(sentence);
      Casing casing = Casing.of(words);
      List<Tagging> taggings = all.subList(tokens.size(), tokens.size() + words.size());
      for (int i = 0; i < words.size(); i++) {
        Word word = words.get(i);
        Tag before = i == 0 ? Tag.OTHER : taggings.get(i - 1).tag();
        boolean common = spellings.contains(word.lowerCase());
        boolean aside = grammar.isAside(words, i, casing);
        boolean acronym = !aside && isAcronym(word, taggings.get(i).tag(), before, casing);
        boolean label = casing == Casing.SENTENCE && grammar.isPartOfName(words, taggings, i);
        Tagging tagging =
            aside ? Tagging.ASIDE : corrected(taggings.get(i), word, acronym || label);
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
        String base =
            acronym
                ? grammar.singular(word.text())
                : name
                    ? word.text()
                    : singulars.computeIfAbsent(word.text(), text -> singular(word));
        boolean stopWord = !acronym && stopWords.contains(word.lowerCase()) && !label;
        // German has a capital on every noun, and so on every word of "Neue Waschmaschine".
        boolean telling = capital && (i > 0 || name || !(grammar instanceof AnyGrammar));
        tokens.add(new Token(word, tagging, sentence, stopWord, fold, base, telling, name));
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
