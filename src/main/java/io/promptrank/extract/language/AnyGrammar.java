package io.promptrank.extract.language;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.promptrank.extract.text.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * A language of which we know a stemmer at most. The span model tags its words and finds its
 * phrases, so where a word may be two, it is enough to offer the cut.
 */
final class AnyGrammar implements Grammar {

  private static final char NON_JOINER = '\u200C';
  private static final Phrasing PHRASING = new AnyPhrasing();

  private final String code;
  private final Locale locale;
  private final UnaryOperator<String> stemmer;

  AnyGrammar(String code) {
    this.code = code;
    this.locale = Locale.forLanguageTag(code);
    this.stemmer = Stemmers.of(code);
  }

  @Override
  public String code() {
    return code;
  }

  @Override
  public WordTagger loadTagger() {
    return WordTagger.NONE;
  }

  @Override
  public Phrasing phrasing() {
    return PHRASING;
  }

  @Override
  public Prompts prompts() {
    return English.PROMPTS;
  }

  @Override
  public boolean suitsSentenceModel() {
    return false;
  }

  @Override
  public List<Word> split(List<Word> sentence) {
    List<Word> words = new ArrayList<>();
    for (Word word : sentence) {
      if (word.kind() != Word.Kind.LETTERS) {
        words.add(word);
      } else if (word.text().indexOf('\'') > 0) {
        cutAtApostrophes(word, words);
      } else {
        Korean.cutEndings(word, words);
      }
    }
    return words;
  }

  /** A phrase starts after one in "dell'acqua", and ends before one in "Ankara'da". */
  private static void cutAtApostrophes(Word word, List<Word> words) {
    int from = 0;
    for (int at = word.text().indexOf('\''); at > 0; at = word.text().indexOf('\'', from)) {
      if (from < at) {
        words.add(word.part(from, at));
      }
      words.add(word.part(at, at + 1, Word.Kind.SIGN));
      from = at + 1;
    }
    if (from < word.text().length()) {
      words.add(word.part(from, word.text().length()));
    }
  }

  @Override
  public String lower(String word) {
    return word.toLowerCase(locale);
  }

  @Override
  public String singular(String word) {
    return word;
  }

  /**
   * Turkish writers use both kinds of i in foreign words, and Persian ones a space for a
   * non-joiner.
   */
  @Override
  public String stem(String word) {
    List<String> parts = Splitter.on(NON_JOINER).omitEmptyStrings().splitToList(word);
    String whole = parts.isEmpty() ? word : stemmer.apply(String.join("", parts));
    boolean compound = parts.size() > 1 && !whole.equals(stemmer.apply(parts.get(0)));
    return (compound ? parts.stream().map(stemmer).collect(joining(" ")) : whole).replace('ı', 'i');
  }

  @Override
  public boolean isAside(List<Word> sentence, int at, Casing casing) {
    return false;
  }

  @Override
  public boolean isPartOfName(List<Word> sentence, List<Tagging> taggings, int at) {
    return false;
  }

  @Override
  public Role roleOf(String word) {
    return Role.OTHER;
  }
}
