package io.promptrank.extract.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProseTest {
  @Test
  void keepsChosenSentencesWithTheirOffsets() {
    Prose prose = Prose.read(Document.of("Gone", "One. Two. Gone. Three."), Markup.PLAIN, 100);
    List<List<Word>> sentences = Sentences.of(prose, word -> false);

    Prose kept = prose.keeping(List.of(sentences.get(1), sentences.get(2), sentences.get(4)));

    assertThat(kept.text()).isEqualTo("One. Two.\nThree.");
    assertThat(kept.wordCount()).isEqualTo(3);
    assertThat(kept.locate(0, 3)).isEqualTo(new Occurrence("text", 0, 3));
    assertThat(kept.locate(10, 15)).isEqualTo(new Occurrence("text", 16, 21));
  }

  @Test
  void signsWithoutWhiteSpaceSpendTheBudgetToo() {
    Prose prose = Prose.read(Document.of("a,b;".repeat(5000)), Markup.PLAIN, 1000);
    assertThat(prose.text()).hasSizeLessThan(7000);
    assertThat(prose.truncated()).isTrue();
  }

  @Test
  void stopsAtTheBudgetOfWordsAndSaysSo() {
    Prose prose = Prose.read(Document.of("one two", "three four"), Markup.PLAIN, 3);
    assertThat(prose.text()).isEqualTo("one two\nthree");
    assertThat(prose.truncated()).isTrue();
    assertThat(Prose.read(Document.of("one two", "three \n"), Markup.PLAIN, 3).truncated())
        .isFalse();
  }

  @Test
  void twoUnspacedLettersCountAsAWordOfTheBudget() {
    Prose prose = Prose.read(Document.of("防洪工程".repeat(1000)), Markup.PLAIN, 100);

    assertThat(prose.text()).hasSizeBetween(195, 205);
    assertThat(prose.truncated()).isTrue();
  }
}
