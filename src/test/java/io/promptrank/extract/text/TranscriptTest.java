package io.promptrank.extract.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TranscriptTest {
  private static final List<String> PIECES =
      List.of(
          "Heat",
          "pump",
          " ",
          " ",
          ". ",
          "。",
          "\n",
          "\n\n",
          "pro-\ncess",
          "ﬃ",
          "😀",
          "שלום",
          "&amp;",
          "<p>",
          "<b>",
          "</p>",
          "<table>",
          "<td>",
          "*",
          "e\u0301");

  @Test
  void goesOnPastTheBudgetWithoutLosingOrRepeatingAWord() {
    Transcript transcript =
        of(Document.of("Heat pumps", "They move warmth indoors.\n\nAll year."), Markup.PLAIN, 4);

    assertThat(transcript.blocks())
        .map(
            block ->
                block.field()
                    + (block.pastBudget() ? " past: " : ": ")
                    + cut(transcript, block.stretch()))
        .containsExactly(
            "title: Heat pumps",
            "text: They move",
            "text past: warmth indoors.",
            "text past: All year.");
    assertThat(transcript.passedOver())
        .map(s -> cut(transcript, s).strip())
        .containsExactly("warmth indoors.\nAll year.");
    assertThat(transcript.isComplete()).isTrue();
  }

  @Test
  void stopsTenThousandWordsPastTheBudget() {
    Transcript transcript = of(Document.of("word ".repeat(11_000)), Markup.PLAIN, 5);

    assertThat(transcript.text().split("\\s")).hasSize(10_005);
    assertThat(transcript.isComplete()).isFalse();
  }

  @Test
  void aFaultPastTheBudgetOnlyEndsIt() {
    String html = "<p>One two</p><!--" + "<".repeat(100_000) + "-->" + "<div>".repeat(300) + "five";
    Transcript transcript = of(Document.of(html), Markup.HTML, 50_000);

    assertThat(transcript.text()).isEqualTo("One two");
    assertThat(transcript.isComplete()).isFalse();
  }

  @Test
  void placesEveryKeptWordWhateverWasLeftOut() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      Document document = Document.of(text(random, 5), text(random, 40));
      Markup markup = Markup.values()[round % Markup.values().length];
      int budget = 1 + random.nextInt(20);
      Prose read = Prose.read(document, markup, budget);
      Prose kept =
          read.keeping(
              Sentences.of(read, word -> false).stream()
                  .filter(s -> random.nextBoolean())
                  .toList());

      Transcript transcript = Transcript.of(document, markup, budget, Cleaning.OFF, kept);

      for (List<Word> sentence : Sentences.of(kept, word -> false)) {
        for (Word word : sentence) {
          Stretch place = transcript.place(word.start(), word.end());
          assertThat(cut(transcript, place))
              .isEqualTo(kept.text().substring(word.start(), word.end()));
          assertThat(read.locate(place.start(), place.end()))
              .isEqualTo(kept.locate(word.start(), word.end()));
        }
      }
      String unread =
          transcript.passedOver().stream()
              .map(s -> cut(transcript, s))
              .collect(Collectors.joining());
      assertThat(letters(unread) + letters(kept.text()))
          .as("%s", document)
          .isEqualTo(letters(Prose.read(document, markup, 1000).text()));
    }
  }

  private static long letters(String text) {
    return text.codePoints().filter(Character::isLetter).count();
  }

  private static String text(Random random, int pieces) {
    return random
        .ints(pieces, 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private static Transcript of(Document document, Markup markup, int budget) {
    return Transcript.of(
        document, markup, budget, Cleaning.OFF, Prose.read(document, markup, budget));
  }

  private static String cut(Transcript transcript, Stretch stretch) {
    return transcript.text().substring(stretch.start(), stretch.end());
  }
}
