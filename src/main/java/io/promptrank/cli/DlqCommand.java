package io.promptrank.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "dlq",
    description = "Show dead letters, or send them through again.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"  promptrank dlq list", "  promptrank dlq replay --error missing_text"})
final class DlqCommand {
  private DlqCommand() {}

  static CommandLine withSubcommands(Terminal terminal) {
    return new CommandLine(new DlqCommand())
        .addSubcommand(new DlqListCommand(terminal))
        .addSubcommand(new DlqReplayCommand(terminal));
  }
}
