package io.promptrank.extract.text;

import static io.promptrank.document.Markup.PLAIN;
import static io.promptrank.extract.text.Readings.blocks;
import static io.promptrank.extract.text.Readings.sourceOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlainTextTest {
  /** A pilcrow is a line end that stops a phrase, and a hooked arrow is one that does not. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Battery recycling¶Lithium prices fell in March.",
        "Battery Recycling¶Prices fell.",
        "It ended there.↩Results¶The pump ran for a year without a single fault.",
        "Battery recycling¶=====¶lithium prices fell",
        "# battery recycling¶lithium prices fell",
        "Changes¶- faster query planner¶* smaller index↩files¶• new logo¶2) dark mode¶b. sync",
        "Status: open¶Assigned to: Ada Lovelace¶Printer jams on tray two",
        "status: open¶priority: high",
        "milk¶brown bread¶olive oil",
        "Printer jams on tray two¶Customer called twice¶Engineer booked",
        "Cheap Storage for Wind Power on Remote Scottish Islands¶Batteries are dear, and so we ask why.",
        "The valley gets its power from a wind↩turbine on the ridge.",
        "The wind↩turbine on the ridge gives the whole valley its power.",
        "She works at the European↩Space Agency in Paris.",
        "The airline said on Monday that it would ground every new↩Boeing jet until the checks are done.",
        "It was signed by Dr.↩Lee and by the↩Treasury, who both had their doubts about it.",
        "THE CITY COUNCIL HAS NOW APPROVED A NEW AND HIGHER FLOOD↩BARRIER FOR THE RIVER."
      })
  void tellsAWrappedLineFromAnEndedOne(String text) {
    for (String lineEnd : List.of("\n", "\r\n", "\r", " \t\n    ")) {
      assertThat(blocks("\uFEFF" + text.replaceAll("[¶↩]", lineEnd) + lineEnd, PLAIN))
          .isEqualTo(text.replace('↩', ' '));
    }
  }

  @Test
  void partsCellsButNotJustifiedWords() {
    assertThat(blocks("\tsolar panel\troof mount     spare   fuse", PLAIN))
        .isEqualTo("solar panel¶roof mount¶spare fuse");
  }

  @ParameterizedTest
  @CsvSource({
    "signal pro-↩cessing, signal processing",
    "signal pro\u00AD↩cessing, signal processing",
    "a self-↩driving car, a self-driving car",
    "a rule-↩based tagger, a rule-based tagger",
    "COVID-↩19 and anti-↩NATO, COVID-19 and anti-NATO",
    "state-of-↩the-art, state-of-the-art",
    "co-op or co-↩op, co-op or co-op",
    "data on a base: a data-↩base database, data on a base: a database database",
    "pre-↩and post-war, pre- and post-war",
    "a pause -↩then more, a pause - then more"
  })
  void rejoinsAWordAcrossALineEnd(String text, String read) {
    assertThat(blocks(text.replace("↩", "\r\n"), PLAIN)).isEqualTo(read);
  }

  @Test
  void aRejoinedWordPointsAtBothOfItsHalves() {
    assertThat(sourceOf("processing unit", "a pro-\n cessing unit.", PLAIN))
        .isEqualTo("pro-\n cessing unit");
  }

  @Test
  void passesOverATerminalsColourCodes() {
    String log = "The \033[1;32mheat pump\033[0m has stopped.\033[K";

    assertThat(blocks(log, PLAIN)).isEqualTo("The heat pump has stopped.");
    assertThat(Readings.sourceOf("heat pump", log, PLAIN)).isEqualTo("heat pump");
  }
}
