package io.promptrank.extract.language;

import java.util.List;

/** Tells the classes of a language's words. Thread-safe. */
public interface WordTagger {
  List<Tagging> tag(List<String> sentence);

  /** How often the tagger's corpus has a word in lower case, as far as that is known. */
  int count(String word);
}
