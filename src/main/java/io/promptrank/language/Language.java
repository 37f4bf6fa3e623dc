package io.promptrank.language;

import io.promptrank.text.Prose;
import io.promptrank.text.Sentences;
import io.promptrank.text.Word;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What is known of one language. Thread-safe. */
public final class Language {
  private final String code;
  private final Tagger tagger;
  private final Set<String> stopWords;
  private final UnaryOperator<String> singular;

  private Language(
      String code, Tagger tagger, Set<String> stopWords, UnaryOperator<String> singular) {
    this.code = code;
    this.tagger = tagger;
    this.stopWords = stopWords;
    this.singular = singular;
  }

  public static Language english() throws IOException {
    return new Language(
        "en",
        new Tagger("/opennlp-en-ud-ewt-pos-1.3-2.5.4.bin"),
        Resources.words("en/stop-words.txt"),
        EnglishPlurals::singular);
  }

  /** Its ISO 639-1 code. */
  public String code() {
    return code;
  }

  /** Every token of the prose, punctuation included, in order. */
  public List<Token> tag(Prose prose) {
    List<List<Word>> sentences = Sentences.of(prose, stopWords::contains);
    Set<String> spellings =
        sentences.stream().flatMap(List::stream).map(Word::text).collect(Collectors.toSet());
    List<Token> tokens = new ArrayList<>();
    for (int sentence = 0; sentence < sentences.size(); sentence++) {
      List<Word> words = sentences.get(sentence);
      List<Tag> tags = tagger.tag(words);
      for (int i = 0; i < words.size(); i++) {
        Word word = words.get(i);
        Tag tag = word.kind() == Word.Kind.LETTERS ? tags.get(i) : Tag.OTHER;
        String lower = word.lowerCase();
        boolean name =
            word.hasInnerCapital()
                || (tag == Tag.PROPER_NOUN && word.isCapitalised() && !spellings.contains(lower));
        String base =
            name && !word.hasInnerCapital()
                ? word.text()
                : singular.apply(name ? word.text() : lower);
        tokens.add(new Token(word, tag, sentence, stopWords.contains(lower), base, name));
      }
    }
    return tokens;
  }
}
