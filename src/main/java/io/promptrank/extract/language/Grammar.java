package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What is particular to one language. It must be thread-safe, and quick to construct. */
public interface Grammar {
  /** A word whose presence next to a phrase is a signal. */
  enum Role {
    DEFINITE_ARTICLE,
    INDEFINITE_ARTICLE,
    OF,
    OTHER
  }

  /**
   * What the model is asked.
   *
   * @param encoder the paper's ranking's prompt, with {@code {text}}
   * @param decoder the same, with {@code {phrase}}
   * @param label what stands before the blank that a fitted ranking has filled
   * @param heading what stands between that blank and the text
   */
  record Prompts(String encoder, String decoder, String label, String heading) {}

  /** Its ISO 639-1 code, which the detector must know. */
  String code();

  /**
   * Frequent words in lower case, of which a few tell a text that is too short for letter n-grams.
   * An elided one has its apostrophe. English needs none, since it is what is left.
   */
  default Set<String> telltales() {
    return Set.of();
  }

  /** Called once, when the first document needs it. */
  WordTagger loadTagger() throws IOException;

  Phrasing phrasing();

  Prompts prompts();

  /** Whether the sentence model, which was trained on English, is of use. */
  boolean suitsSentenceModel();

  /** Parts the words of a sentence that are two in this language. */
  default List<Word> split(List<Word> sentence) {
    return sentence;
  }

  default String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  /** What a word in lower case and singular shares with its other forms. */
  default String stem(String word) {
    return word;
  }

  /** Takes a word in lower case, or an acronym in its own. */
  String singular(String word);

  /** Whether a word that is tagged as a noun only says when or how the text was written. */
  boolean isAside(List<Word> sentence, int at, Casing casing);

  /** Whether a word is part of a name, though it is on the stop list or its tag says otherwise. */
  boolean isPartOfName(List<Word> sentence, List<Tagging> taggings, int at);

  /** Takes a word in lower case and singular. */
  Role roleOf(String word);
}
