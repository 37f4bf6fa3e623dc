package io.promptrank.cli;

import io.promptrank.cli.console.LogEntry;
import io.promptrank.cli.console.Logging;
import io.promptrank.cli.console.Terminal;
import io.promptrank.cli.options.Choices;
import io.promptrank.cli.options.Configuration;
import io.promptrank.model.runtime.UnpackedLibraries;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;

/** The program's entry point. */
@Command(
    name = "promptrank",
    resourceBundle = "io.promptrank.cli.help",
    synopsisSubcommandLabel = "COMMAND")
public final class Main implements Configuration.Holder {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          RunCommand.class,
          ServeCommand.class,
          CheckCommand.class,
          BrokerCommand.class,
          PublishCommand.class,
          TailCommand.class,
          ExtractCommand.class,
          Dlq.class,
          EvaluateCommand.class,
          FitCommand.class,
          Model.class);

  @Command(
      name = "dlq",
      synopsisSubcommandLabel = "COMMAND",
      subcommands = {DlqListCommand.class, DlqReplayCommand.class, DlqSkipCommand.class})
  static final class Dlq {}

  @Command(
      name = "model",
      synopsisSubcommandLabel = "COMMAND",
      subcommands = ModelFetchCommand.class)
  static final class Model {}

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE)
  boolean help;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE - 3)
  @Nullable Path config;

  private final Configuration configuration;
  private final Terminal terminal;

  private Main(Terminal terminal, Configuration configuration) {
    this.terminal = terminal;
    this.configuration = configuration;
  }

  public static void main(String[] args) {
    Terminal terminal = Terminal.system();
    Logging.start(terminal);
    Thread.setDefaultUncaughtExceptionHandler(Main::uncaught);
    System.exit(run(terminal, System.getenv(), args));
  }

  /**
   * In place of the JVM's ExitOnOutOfMemoryError, which would also end a poll that can name its
   * record.
   */
  private static void uncaught(Thread thread, Throwable failure) {
    try {
      LoggerFactory.getLogger(Main.class).error("Thread {} has failed.", thread.getName(), failure);
    } finally {
      if (failure instanceof OutOfMemoryError) {
        Runtime.getRuntime().halt(1);
      }
    }
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  /** Runs one command, and gives its exit status. */
  static int run(Terminal terminal, Map<String, String> environment, String... args) {
    Configuration configuration = new Configuration();
    Failures failures = new Failures(terminal, configuration);
    StringWriter help = new StringWriter();
    try {
      String[] all =
          configuration.complete(
              () -> program(terminal, configuration, COMMANDS), args, environment);
      int status =
          program(terminal, configuration, commandsFor(args))
              .setOut(new PrintWriter(help))
              .setExecutionStrategy(parsed -> execute(parsed, configuration))
              .setParameterExceptionHandler(failures)
              .setExecutionExceptionHandler(
                  (e, command, parsed) -> failures.report(e, command, args))
              .execute(all);
      help.toString().lines().forEach(terminal::print);
      return status;
    } catch (ParameterException e) {
      return failures.handleParseException(e, args);
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      return failures.report(e);
    }
  }

  /** Reading every command's options would take a good part of the time to a first result. */
  private static List<Class<?>> commandsFor(String[] args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && args[0].equals(type.getAnnotation(Command.class).name()))
            .toList();
    return named.isEmpty() ? COMMANDS : named;
  }

  private static int execute(ParseResult parsed, Configuration configuration) {
    configuration.parsed(parsed);
    if (parsed.asCommandLineList().stream().anyMatch(Main::usesKafka)) {
      UnpackedLibraries.deleteCodecs();
    }
    return new RunLast().execute(parsed);
  }

  private static boolean usesKafka(CommandLine command) {
    return command.getCommandSpec().findOption("--bootstrap-servers") != null
        || command.getCommand() instanceof BrokerCommand;
  }

  private static CommandLine program(
      Terminal terminal, Configuration configuration, List<Class<?>> commands) {
    CommandLine program = new CommandLine(new Main(terminal, configuration));
    commands.forEach(program::addSubcommand);
    layOut(program, terminal);
    return program.setExpandAtFiles(false);
  }

  /** Gives every command the terminal, and the same manner of help, and of naming choices. */
  private static void layOut(CommandLine command, Terminal terminal) {
    if (command.getCommand() instanceof Subcommand own) {
      own.terminal = terminal;
    }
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
    command.getSubcommands().values().forEach(sub -> layOut(sub, terminal));
  }

  @Option(names = "--verbose", scope = ScopeType.INHERIT, order = Integer.MAX_VALUE - 1)
  void verbose(boolean verbose) {
    if (verbose) {
      Logging.verbose();
    }
  }

  @Option(
      names = "--log-format",
      paramLabel = "FORMAT",
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE - 2)
  void logFormat(LogEntry.Format format) {
    terminal.logAs(format);
  }
}
