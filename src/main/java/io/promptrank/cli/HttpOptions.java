package io.promptrank.cli;

import io.promptrank.service.Endpoints;
import io.promptrank.service.Monitor;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of the health checks and the metrics. */
final class HttpOptions {
  private static final int DEFAULT_PORT = 8080;

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--http-port",
      paramLabel = "N",
      description = "For health and metrics; 0 for any, -1 for none. Default: 8080.")
  @Nullable Integer port;

  @Option(
      names = "--http-host",
      paramLabel = "ADDRESS",
      description = "Where that port listens; 0.0.0.0 for everywhere. Default: ${DEFAULT-VALUE}.")
  String host = "127.0.0.1";

  @Option(
      names = "--stall-seconds",
      paramLabel = "N",
      description = "How long lag without progress may last while live. Default: ${DEFAULT-VALUE}.")
  int stallSeconds = 300;

  void requireInRange() {
    if (port != null && (port < -1 || port > BrokerOptions.MAX_PORT)) {
      throw new ParameterException(
          command.commandLine(),
          "--http-port is " + port + "; it must be -1 to " + BrokerOptions.MAX_PORT);
    }
    if (stallSeconds < 1) {
      throw new ParameterException(
          command.commandLine(), "--stall-seconds is " + stallSeconds + "; it must be 1 or more");
    }
  }

  Duration stall() {
    return Duration.ofSeconds(stallSeconds);
  }

  /** A second service on one machine finds the default port taken, and then runs without. */
  Closeable listen(Monitor monitor, Terminal terminal) throws IOException {
    int wanted = port == null ? DEFAULT_PORT : port;
    if (wanted < 0) {
      return () -> {};
    }
    try {
      Endpoints endpoints = new Endpoints(new InetSocketAddress(host, wanted), monitor);
      terminal.note("Health and metrics: " + endpoints.url());
      return endpoints;
    } catch (IOException e) {
      String problem =
          "Cannot listen on %s:%d: %s. Choose another --http-port or --http-host."
              .formatted(host, wanted, e.getMessage());
      if (port != null) {
        throw new IOException(problem, e);
      }
      terminal.note(problem + " Going on without health checks or metrics.");
      return () -> {};
    }
  }
}
