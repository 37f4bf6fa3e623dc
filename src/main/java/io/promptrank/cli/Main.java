package io.promptrank.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The program's entry point. */
@Command(
    name = "promptrank",
    description = "Finds the keyphrases of documents, in files or on a Kafka topic.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "  promptrank demo",
      "  promptrank extract article.txt",
      "  promptrank run --bootstrap-servers localhost:9092",
      "",
      "Each command has its own --help."
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    Terminal terminal = Terminal.system();
    Logging.start(terminal);
    System.exit(run(terminal, args));
  }

  private static List<Object> commands(Terminal terminal) {
    return List.of(
        new DemoCommand(terminal),
        new RunCommand(terminal),
        new BrokerCommand(terminal),
        new PublishCommand(terminal),
        new TailCommand(terminal),
        new ExtractCommand(terminal),
        DlqCommand.withSubcommands(terminal),
        new EvaluateCommand(terminal),
        new FitCommand(terminal),
        ModelCommand.withSubcommands(terminal));
  }

  /** Runs one command, and gives its exit status. */
  static int run(Terminal terminal, String... args) {
    CommandLine program = new CommandLine(new Main());
    commands(terminal).forEach(program::addSubcommand);
    Failures failures = new Failures(terminal);
    StringWriter help = new StringWriter();
    layOut(program);
    program
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(help))
        .setParameterExceptionHandler(failures)
        .setExecutionExceptionHandler((e, command, parsed) -> failures.report(e));
    try {
      int status = program.execute(args);
      help.toString().lines().forEach(terminal::print);
      return status;
    } catch (RuntimeException | OutOfMemoryError e) {
      return failures.report(e);
    }
  }

  /** Gives every command the same manner of help, and of naming choices. */
  private static void layOut(CommandLine command) {
    command
        .getCommandSpec()
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(100)
        .longOptionsMaxWidth(32)
        .optionListHeading("%nOptions:%n")
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExamples:%n");
    Choices.register(command);
    command.getSubcommands().values().forEach(Main::layOut);
  }

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE - 1,
      description = "Log in detail, with Kafka's own messages and the causes of a failure.")
  void verbose(boolean verbose) {
    if (verbose) {
      Logging.verbose();
    }
  }
}
