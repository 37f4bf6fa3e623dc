package io.promptrank.cli;

import io.promptrank.cli.console.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that does work, and gives its exit status. */
@SuppressWarnings("NullAway.Init") // Picocli and the program set both fields.
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec command;
  Terminal terminal;
}
