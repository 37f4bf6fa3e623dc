package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.promptrank.cli.console.EventTable;
import io.promptrank.cli.console.Logging;
import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.console.Terminal;
import io.promptrank.cli.options.Configuration;
import io.promptrank.document.Extraction.Provenance;
import io.promptrank.document.Keyphrase;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.OffsetUnit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** What reaches the screen, from results, progress and logs. */
class TerminalTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Terminal terminal = terminal(out, false);

  @Test
  void printsATableForEachEvent() {
    EventTable table = new EventTable(terminal);

    table.print(
        event(
            "a-17",
            List.of("truncated"),
            new Keyphrase("heat pump", "heat pump", -1.5, 12, List.of()),
            new Keyphrase("100% wool", "100% wool", -20.25, 1, List.of())));
    table.print(event("b", List.of()));

    assertThat(out.toString(UTF_8))
        .isEqualTo(
            """
            a-17  (truncated)
                score  count  keyphrase
               -1.500     12  heat pump
              -20.250      1  100% wool

            b
              no keyphrases
            """);
  }

  @Test
  void showsControlCharactersAsText() {
    terminal.print("\033[2J\u009B\n\u202Eé😀");

    assertThat(out.toString(UTF_8)).isEqualTo("\\u001B[2J\\u009B\\u000A\\u202Eé😀\n");
  }

  @Test
  void erasesAProgressBarBeforeTheNextLine() {
    Terminal screen = terminal(out, true);

    screen.status("50%");
    screen.note("done");

    assertThat(err.toString(UTF_8)).isEqualTo("\r\033[K50%\r\033[Kdone\n");
  }

  @Test
  void countsInPlaceWhenTheTotalIsUnknown() {
    try (ProgressDisplay progress = new ProgressDisplay(terminal(out, true))) {
      progress.documents("Extracted", 7, ProgressDisplay.UNKNOWN);
    }

    assertThat(err.toString(UTF_8)).isEqualTo("\r\033[KExtracted: 7 documents\r\033[K");
  }

  @Test
  void namesEachSlowStepOnceAndDrawsNoBarInALog() {
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      progress.report("Downloading", 0, 242_000_000);
      progress.report("Downloading", 5_000_000, 242_000_000);
      progress.report("Downloading", 242_000_000, 242_000_000);
      progress.report("Preparing", 0, -1);
    }

    assertThat(err.toString(UTF_8)).isEqualTo("Downloading (242 MB)\nPreparing\n");
  }

  @Test
  void aClosedPipeIsNoFailureButAFullDiskIs() {
    assertThat(statusAfterFailedWrite("Broken pipe")).isZero();
    assertThat(statusAfterFailedWrite("No space left on device")).isEqualTo(1);
    assertThat(err.toString(UTF_8))
        .isEqualTo("promptrank: cannot write to standard output: No space left on device\n");
  }

  @Test
  void aLoggedValueCannotPassForAnotherEntry() {
    Logging.start(terminal);
    try {
      LoggerFactory.getLogger("io.promptrank.Probe").warn("id {}", "a\rERROR b\nERROR c");
      LoggerFactory.getLogger("org.apache.kafka.Probe").warn("noise");
    } finally {
      Logging.start(Terminal.system());
    }

    assertThat(err.toString(UTF_8)).endsWith(" WARN  Probe: id a\n  ERROR b\n  ERROR c\n");
  }

  private int statusAfterFailedWrite(String reason) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(reason);
          }
        };
    Terminal broken = terminal(failing, false);
    return new Failures(broken, new Configuration())
        .report(catchThrowable(() -> broken.print("result")));
  }

  private Terminal terminal(OutputStream results, boolean interactive) {
    return new Terminal(InputStream.nullInputStream(), results, err, interactive);
  }

  private static Event event(String id, List<String> warnings, Keyphrase... phrases) {
    Provenance extractor = new Provenance("model", "ranking", "settings");
    return new Event(
        id,
        List.of(phrases),
        List.of(),
        "en",
        warnings,
        OffsetUnit.UTF16,
        Map.of(),
        extractor,
        null);
  }
}
