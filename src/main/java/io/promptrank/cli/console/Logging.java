package io.promptrank.cli.console;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Sends logs to standard error. It is set up in code, because a logback.xml in the jar would also
 * take over the logging of a program that uses the library.
 */
public final class Logging {
  private static final String OURS = "io.promptrank";

  /** These log, at length, the failures that a command reports in one line. */
  private static final List<String> KAFKA =
      List.of("org.apache.kafka", "kafka", "state.change.logger");

  private static volatile boolean verbose;

  private Logging() {}

  /** Starts with warnings only, and nothing from Kafka. */
  public static void start(Terminal terminal) {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    context.reset();
    Lines lines = new Lines(terminal);
    lines.setContext(context);
    lines.start();
    logger(Logger.ROOT_LOGGER_NAME).addAppender(lines);
    logger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
    KAFKA.forEach(name -> logger(name).setLevel(Level.OFF));
    logger("ai.djl").setLevel(Level.OFF);
  }

  /** For a service that has started: its own news, and Kafka's warnings. */
  public static void service() {
    if (!verbose) {
      logger(OURS).setLevel(Level.INFO);
      KAFKA.forEach(name -> logger(name).setLevel(Level.WARN));
      // Each client warns of each failed connection, where the service says once that it waits.
      logger("org.apache.kafka.clients.NetworkClient").setLevel(Level.ERROR);
    }
  }

  /** For a service that is stopping: an embedded broker warns of its own orderly shutdown. */
  public static void serviceStopped() {
    if (!verbose) {
      KAFKA.forEach(name -> logger(name).setLevel(Level.OFF));
    }
  }

  public static void verbose() {
    verbose = true;
    logger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);
    logger(OURS).setLevel(Level.DEBUG);
    KAFKA.forEach(name -> logger(name).setLevel(Level.INFO));
  }

  private static Logger logger(String name) {
    return (Logger) LoggerFactory.getLogger(name);
  }

  private static final class Lines extends AppenderBase<ILoggingEvent> {
    private final Terminal terminal;

    Lines(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    protected void append(ILoggingEvent event) {
      IThrowableProxy cause = event.getThrowableProxy();
      terminal.log(
          new LogEntry(
              event.getInstant(),
              event.getLevel().toString(),
              event.getLoggerName(),
              event.getFormattedMessage(),
              cause == null ? null : ThrowableProxyUtil.asString(cause)));
    }
  }
}
