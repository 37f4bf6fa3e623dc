package io.promptrank.extract.language;

import java.util.Collections;
import java.util.List;

/** Tells the classes of a language's words. Thread-safe. */
public interface WordTagger {
  /** Knows no word. */
  WordTagger NONE =
      new WordTagger() {
        @Override
        public List<Tagging> tag(List<String> sentence) {
          return Collections.nCopies(sentence.size(), Tagging.UNKNOWN);
        }

        @Override
        public int count(String word) {
          return 0;
        }
      };

  List<Tagging> tag(List<String> sentence);

  /** How often the tagger's corpus has a word in lower case, as far as that is known. */
  int count(String word);
}
