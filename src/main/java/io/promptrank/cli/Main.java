package io.promptrank.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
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

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE - 3,
      description =
          "Options as KEY=VALUE lines. Each is also a variable, such as PROMPTRANK_TOP_K.")
  @Nullable Path config;

  final Configuration configuration;
  private final Terminal terminal;

  private Main(Terminal terminal, Configuration configuration) {
    this.terminal = terminal;
    this.configuration = configuration;
  }

  public static void main(String[] args) {
    Terminal terminal = Terminal.system();
    Logging.start(terminal);
    System.exit(run(terminal, System.getenv(), args));
  }

  private static List<Object> commands(Terminal terminal) {
    return List.of(
        new DemoCommand(terminal),
        new RunCommand(terminal),
        new CheckCommand(terminal),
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
  static int run(Terminal terminal, Map<String, String> environment, String... args) {
    Configuration configuration = new Configuration();
    Failures failures = new Failures(terminal, configuration);
    StringWriter help = new StringWriter();
    try {
      String[] all = configuration.complete(program(terminal, configuration), args, environment);
      int status =
          program(terminal, configuration)
              .setOut(new PrintWriter(help))
              .setParameterExceptionHandler(failures)
              .setExecutionExceptionHandler((e, command, parsed) -> failures.report(e))
              .execute(all);
      help.toString().lines().forEach(terminal::print);
      return status;
    } catch (ParameterException e) {
      return failures.handleParseException(e, args);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      return failures.report(e);
    }
  }

  private static CommandLine program(Terminal terminal, Configuration configuration) {
    CommandLine program = new CommandLine(new Main(terminal, configuration));
    commands(terminal).forEach(program::addSubcommand);
    layOut(program);
    return program.setExpandAtFiles(false);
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

  @Option(
      names = "--log-format",
      paramLabel = "FORMAT",
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE - 2,
      description = "text or json, for standard error. Default: text.")
  void logFormat(LogEntry.Format format) {
    terminal.logAs(format);
  }
}
