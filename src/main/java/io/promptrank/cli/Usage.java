package io.promptrank.cli;

import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Reports a value that its own type refuses as wrong usage of the command. */
final class Usage {
  private Usage() {}

  static <T> T checked(CommandSpec command, Supplier<T> fromOptions) {
    try {
      return fromOptions.get();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), e.getMessage(), e);
    }
  }
}
