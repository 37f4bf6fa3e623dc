package io.promptrank.cli.console;

import io.promptrank.document.Concept;
import io.promptrank.document.Keyphrase;
import io.promptrank.record.event.Event;
import java.util.Locale;

/** Prints a small table for each event. The phrase comes last, so no script can skew a column. */
public final class EventTable {
  private final Terminal terminal;
  private boolean first = true;

  public EventTable(Terminal terminal) {
    this.terminal = terminal;
  }

  public void print(Event event) {
    if (!first) {
      terminal.print("");
    }
    first = false;
    String warnings = String.join(", ", event.warnings());
    terminal.print(event.id() + (warnings.isEmpty() ? "" : "  (" + warnings + ")"));
    printKeyphrases(event);
    if (!event.concepts().isEmpty()) {
      terminal.print("  score  found  concept");
    }
    for (Concept concept : event.concepts()) {
      int places = concept.occurrences().size();
      terminal.print(
          String.format(
              Locale.ROOT,
              "  %.3f  %5s  %s (%s)",
              concept.score(),
              places == 0 ? "-" : places,
              concept.label(),
              concept.id()));
    }
  }

  private void printKeyphrases(Event event) {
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
