package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.refuseIf;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.cli.console.EventTable;
import io.promptrank.cli.console.Terminal;
import io.promptrank.record.csv.EventCsv;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.OutputSettings;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that prints events. */
public final class ConsoleOptions {
  public enum Format {
    TABLE,
    JSON,
    CSV,
    HTML
  }

  /** Prints at once. */
  public interface Printer {
    /** {@code record} is the event as JSON, or the row that it enriches. */
    void print(Event event, JsonNode record);

    /** After the last, so that CSV has its header even with no event. */
    default void end() {}
  }

  @Option(names = "--output-format", paramLabel = "FORMAT")
  @Nullable Format format;

  /** The format that is asked for, which must be able to hold that output. */
  public Format formatFor(OutputSettings output) {
    boolean enriched = output.enrichField() != null;
    refuseIf(
        enriched && format != null && format != Format.JSON,
        "--emit enriched writes JSON. For more columns in CSV, use --carry");
    return format != null ? format : enriched ? Format.JSON : Format.TABLE;
  }

  public boolean isOtherThan(Format only) {
    return format != null && format != only;
  }

  public Printer printer(Terminal terminal, OutputSettings output) {
    return switch (formatFor(output)) {
      case TABLE -> ofEvents(new EventTable(terminal)::print);
      case JSON -> (event, record) -> terminal.print(record.toString());
      case CSV -> ofRows(new EventCsv(terminal::printBlock, output.carry()));
      case HTML ->
          throw new UsageException(
              "--output-format html is for extract: a heat map needs the text, which events lack."
                  + " Choose table, json or csv");
    };
  }

  private static Printer ofRows(EventCsv rows) {
    return new Printer() {
      @Override
      public void print(Event event, JsonNode record) {
        rows.print(event);
      }

      @Override
      public void end() {
        rows.begin();
      }
    };
  }

  private static Printer ofEvents(Consumer<Event> printer) {
    return (event, record) -> printer.accept(event);
  }
}
