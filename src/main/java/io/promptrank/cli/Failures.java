package io.promptrank.cli;

import io.promptrank.cli.console.Terminal;
import io.promptrank.cli.options.Configuration;
import io.promptrank.cli.options.UsageException;
import io.promptrank.config.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Set;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever stopped a command into one line and an exit status. */
record Failures(Terminal terminal, Configuration configuration)
    implements IParameterExceptionHandler {

  @Override
  public int handleParseException(ParameterException e, String[] args) {
    if (args.length == 0) {
      e.getCommandLine().getUsageMessage().lines().forEach(terminal::note);
      return ExitCode.USAGE;
    }
    String problem = String.valueOf(e.getMessage());
    String advice = "See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      // What follows a mistyped option, or its equals sign, may be a secret.
      String typed = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
      problem = (unmatched.isUnknownOption() ? "Unknown option '" : "Unexpected '") + typed + "'";
      CommandSpec command = e.getCommandLine().getCommandSpec();
      Set<String> names =
          unmatched.isUnknownOption()
              ? command.optionsMap().keySet()
              : command.subcommands().keySet();
      String near = names.isEmpty() ? "" : Spelling.nearest(typed, names);
      if (!near.isEmpty() && Spelling.distance(typed, near) <= Math.max(2, typed.length() / 3)) {
        advice = "Did you mean '" + near + "'? " + advice;
      }
    }
    terminal.error(
        problem
            + (problem.matches("(?s).*[.?]") ? "" : ".")
            + configuration.originsIn(problem)
            + " "
            + advice);
    return ExitCode.USAGE;
  }

  int report(Exception failure, CommandLine command, String[] args) {
    return failure instanceof UsageException
        ? handleParseException(new ParameterException(command, failure.getMessage()), args)
        : report(failure);
  }

  int report(Throwable failure) {
    if (failure instanceof Terminal.ClosedPipeException) {
      return ExitCode.OK;
    }
    terminal.error(describe(failure));
    LoggerFactory.getLogger(Failures.class).debug("The failure in full:", failure);
    return ExitCode.SOFTWARE;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof UncheckedIOException e && e.getCause() != null) {
      return describe(e.getCause());
    } else if (failure instanceof NoSuchFileException e) {
      return e.getFile() + ": no such file or folder";
    } else if (failure instanceof AccessDeniedException e) {
      return e.getFile() + ": permission denied";
    } else if (failure instanceof IOException && failure.getMessage() != null) {
      return failure.getMessage();
    } else if (failure instanceof OutOfMemoryError) {
      return "out of memory. Lower --threads, or raise the heap with JAVA_OPTS=-Xmx2g.";
    }
    return failure + " (--verbose shows where)";
  }
}
