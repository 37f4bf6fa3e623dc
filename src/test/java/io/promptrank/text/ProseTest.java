package io.promptrank.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ProseTest {
  @Provide
  Arbitrary<String> texts() {
    Arbitrary<String> awkward =
        Arbitraries.of(
            " ", "\n", "\r\n", "\n\n", "\u00AD", "\u200B", "\uFB01", "e\u0301", "🙂", "𝐀", "-",
            "'s", ". ", "C++", "pump", "Heat");
    Arbitrary<String> any = Arbitraries.integers().between(0, 0x1FFFF).map(Character::toString);
    return Arbitraries.oneOf(awkward, awkward, any)
        .list()
        .ofMaxSize(40)
        .map(l -> String.join("", l));
  }

  @Property(seed = "1", tries = 2000)
  void aWordsOffsetsGiveBackItsSpelling(
      @ForAll("texts") String title, @ForAll("texts") String text) {
    Prose prose = Prose.read(Document.of(title, text), Markup.PLAIN, 1000);
    for (List<Word> sentence : Sentences.of(prose, word -> false)) {
      for (Word word : sentence) {
        if (word.kind() == Word.Kind.LETTERS) {
          Occurrence at = prose.locate(word.start(), word.end());
          String source =
              (at.field().equals("title") ? title : text).substring(at.start(), at.end());
          assertThat(Prose.read(Document.of(source), Markup.PLAIN, 1000).text())
              .contains(prose.text().substring(word.start(), word.end()));
        }
      }
    }
  }

  @Test
  void stopsAtTheBudgetOfWordsAndSaysSo() {
    Prose prose = Prose.read(Document.of("one two", "three four"), Markup.PLAIN, 3);
    assertThat(prose.text()).isEqualTo("one two\nthree");
    assertThat(prose.truncated()).isTrue();
    assertThat(Prose.read(Document.of("one two", "three \n"), Markup.PLAIN, 3).truncated())
        .isFalse();
  }
}
