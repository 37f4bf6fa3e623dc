package io.promptrank.extract.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaggerTrainerTest {
  private static final String CORPUS =
      """
      The DET DT 1
      gas NOUN NN 0
      - PUNCT HYPH 0
      fired VERB VBN 1
      pump NOUN NN 1
      leaks VERB VBZ 0

      They PRON PRP 1
      pump VERB VBP 1
      the DET DT 1
      leaks NOUN NNS 0

      """
          .replace(' ', '\t');

  @TempDir Path folder;

  private Path trained(String name) throws IOException {
    Path corpus = folder.resolve("corpus.tsv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(corpus))) {
      out.write(CORPUS.repeat(40).getBytes(UTF_8));
    }
    Path model = folder.resolve(name);
    TaggerTrainer.main(new String[] {corpus.toString(), model.toString()});
    return model;
  }

  @Test
  void learnsAWordsClassFromItsPlaceAndKeepsCompoundsWhole() throws IOException {
    try (InputStream in = Files.newInputStream(trained("tagger.gz"))) {
      Tagger tagger = new Tagger(TaggerModel.read(in));
      assertThat(tagger.tag(List.of("The", "gas-fired", "pump", "leaks")))
          .map(Tagging::tag)
          .containsExactly(Tag.DETERMINER, Tag.ADJECTIVE, Tag.NOUN, Tag.VERB);
      assertThat(tagger.tag(List.of("They", "pump", "the", "leaks")))
          .map(Tagging::tag)
          .containsExactly(Tag.PRONOUN, Tag.VERB, Tag.DETERMINER, Tag.NOUN);
    }
  }

  @Test
  void writesTheSameFileAgain() throws IOException {
    assertThat(trained("first.gz")).hasSameBinaryContentAs(trained("second.gz"));
  }
}
