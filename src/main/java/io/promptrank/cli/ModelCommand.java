package io.promptrank.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "model",
    description = "Look after the models in the cache.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "  promptrank model fetch")
final class ModelCommand {
  private ModelCommand() {}

  static CommandLine withSubcommands(Terminal terminal) {
    return new CommandLine(new ModelCommand()).addSubcommand(new ModelFetchCommand(terminal));
  }
}
