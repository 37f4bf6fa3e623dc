package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.positive;
import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.cli.console.Terminal;
import io.promptrank.http.Endpoints;
import io.promptrank.kafka.service.Monitor;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the health checks and the metrics. */
public final class HttpOptions {
  private static final int DEFAULT_PORT = 8080;

  @Option(names = "--http-port", paramLabel = "N")
  @Nullable Integer port;

  @Option(names = "--http-host", paramLabel = "ADDRESS")
  String host = "127.0.0.1";

  @Option(names = "--stall-seconds", paramLabel = "N")
  int stallSeconds = 300;

  void requireInRange() {
    refuseIf(
        port != null && (port < -1 || port > BrokerOptions.MAX_PORT),
        "--http-port is " + port + "; it must be -1 to " + BrokerOptions.MAX_PORT);
    positive("--stall-seconds", stallSeconds);
  }

  public Duration stall() {
    return Duration.ofSeconds(stallSeconds);
  }

  /** A second service on one machine finds the default port taken, and then runs without. */
  public Closeable listen(Monitor monitor, Terminal terminal) throws IOException {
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
