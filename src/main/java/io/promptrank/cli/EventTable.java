package io.promptrank.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.codec.Event;
import io.promptrank.document.Keyphrase;
import java.util.Locale;

/** Prints a small table for each event. The phrase comes last, so no script can skew a column. */
final class EventTable implements ConsoleOptions.Printer {
  private final Terminal terminal;
  private boolean first = true;

  EventTable(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void print(Event event, JsonNode record) {
    if (!first) {
      terminal.print("");
    }
    first = false;
    String warnings = String.join(", ", event.warnings());
    terminal.print(event.id() + (warnings.isEmpty() ? "" : "  (" + warnings + ")"));
    if (event.keyphrases().isEmpty()) {
      terminal.print("  no keyphrases");
      return;
    }
    int width = event.keyphrases().stream().mapToInt(p -> score(p).length()).max().orElseThrow();
    String row = "  %" + width + "s  %5s  %s";
    terminal.print(row.formatted("score", "count", "keyphrase"));
    for (Keyphrase phrase : event.keyphrases()) {
      terminal.print(row.formatted(score(phrase), phrase.count(), phrase.text()));
    }
  }

  private static String score(Keyphrase phrase) {
    return String.format(Locale.ROOT, "%.3f", phrase.score());
  }
}
