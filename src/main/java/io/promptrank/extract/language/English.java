package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;

/** English. */
public final class English implements Grammar {
  private static final Set<String> ROMAN_NUMERALS =
      Set.of("II", "III", "IV", "VI", "VII", "VIII", "IX");
  private static final Phrasing PHRASING = new EnglishPhrasing();

  /** The first two are the paper's. */
  public static final Prompts PROMPTS =
      new Prompts(
          "Book:\"{text}\"", "This book mainly talks about {phrase} .", "Keywords:", "Abstract:");

  @Override
  public String code() {
    return "en";
  }

  @Override
  public WordTagger loadTagger() throws IOException {
    try (InputStream model = English.class.getResourceAsStream("en/tagger.gz")) {
      return new Tagger(TaggerModel.read(model));
    }
  }

  @Override
  public Phrasing phrasing() {
    return PHRASING;
  }

  @Override
  public Prompts prompts() {
    return PROMPTS;
  }

  @Override
  public boolean suitsSentenceModel() {
    return true;
  }

  @Override
  public String singular(String word) {
    return EnglishPlurals.singular(word);
  }

  @Override
  public boolean isAside(List<Word> sentence, int at, Casing casing) {
    return EnglishAsides.isAside(sentence, at, casing);
  }

  /** As in "T cells", "vitamin A" and "World War II", though most are on the stop list. */
  @Override
  public boolean isPartOfName(List<Word> words, List<Tagging> taggings, int at) {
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

  @Override
  public Role roleOf(String word) {
    return switch (word) {
      case "the" -> Role.DEFINITE_ARTICLE;
      case "a", "an" -> Role.INDEFINITE_ARTICLE;
      case "of" -> Role.OF;
      default -> Role.OTHER;
    };
  }
}
