package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.codec.Event;
import io.promptrank.codec.EventJson;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The options of a command that prints events. */
final class ConsoleOptions {
  enum Format {
    TABLE,
    JSON
  }

  @Option(
      names = "--output-format",
      paramLabel = "FORMAT",
      description = "table, or json for one event a line. Default: table.")
  Format format = Format.TABLE;

  /** Prints each event that it is given, at once. */
  Consumer<Event> printer(Terminal terminal) {
    return switch (format) {
      case TABLE -> new EventTable(terminal);
      case JSON -> event -> terminal.print(new String(EventJson.write(event), UTF_8));
    };
  }
}
