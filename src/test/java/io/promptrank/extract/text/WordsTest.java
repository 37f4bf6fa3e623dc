package io.promptrank.extract.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordsTest {
  /** Each sentence, with a bar between its words. */
  private static List<String> split(String text) {
    return Sentences.of(Prose.read(Document.of(text), Markup.PLAIN, 1000), Set.of("the")::contains)
        .stream()
        .map(words -> words.stream().map(Word::text).collect(Collectors.joining("|")))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C++",
        "F#",
        ".NET",
        "Node.js",
        "AT&T",
        "COVID-19",
        "SARS-CoV-2",
        "state-of-the-art",
        "O'Brien",
        "max_poll_records",
        "TCP/IP",
        "1,200.50",
        "https://example.org/a?b=1",
        "desk@example.org"
      })
  void keepsANameWhole(String name) {
    assertThat(split("see " + name + ", then")).containsExactly("see|" + name + "|,|then");
  }

  @Test
  void mentionsEmojiVersionsPricesAndHashesAreNoWords() {
    String text = "@ada ℹ️ 👩‍🔬 v2.1 3.0.0-rc1 $5m 9:30am 3fa9c21 #solar 5G 802.11n B2B";
    assertThat(Sentences.of(Readings.prose(text, Markup.PLAIN), word -> false).get(0))
        .filteredOn(word -> word.kind() == Word.Kind.LETTERS)
        .extracting(Word::text)
        .containsExactly("solar", "5G", "802.11n", "B2B");
  }

  @Test
  void partsAContraction() {
    assertThat(split("We don’t know Ada's plan")).containsExactly("We|do|n't|know|Ada|'s|plan");
  }

  @Test
  void endsASentenceAtAFullStopButNotInsideAName() {
    assertThat(split("Dr. Lee left the U.S. Navy. It was in the U.S. The end."))
        .containsExactly("Dr.|Lee|left|the|U.S.|Navy|.", "It|was|in|the|U.S.", "The|end|.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void endsASentenceAtABlankLineButNotAtAWrappedOne(String lineEnd) {
    assertThat(split("Power\n\nThe valley has a wind\nturbine".replace("\n", lineEnd)))
        .containsExactly("Power", "The|valley|has|a|wind|turbine");
  }

  @Test
  void readsLigaturesAndSoftHyphensAsPlainLetters() {
    assertThat(split("\uFEFFarti\uFB01cial com\u00ADputer")).containsExactly("artificial|computer");
  }
}
