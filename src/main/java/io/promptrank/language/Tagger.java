package io.promptrank.language;

import io.promptrank.text.Word;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import opennlp.tools.postag.POSModel;
import opennlp.tools.postag.POSTaggerME;

/** An OpenNLP tagger with Universal Dependencies tags. Thread-safe. */
final class Tagger {
  private final POSModel model;

  Tagger(String resource) throws IOException {
    try (InputStream stream = Resources.open(resource)) {
      model = new POSModel(stream);
    }
  }

  List<Tag> tag(List<Word> sentence) {
    // The model may be shared between threads, and a POSTaggerME may not.
    String[] tags =
        new POSTaggerME(model).tag(sentence.stream().map(Word::text).toArray(String[]::new));
    return Arrays.stream(tags)
        .map(
            tag ->
                switch (tag) {
                  case "NOUN" -> Tag.NOUN;
                  case "PROPN" -> Tag.PROPER_NOUN;
                  case "ADJ" -> Tag.ADJECTIVE;
                  default -> Tag.OTHER;
                })
        .toList();
  }
}
