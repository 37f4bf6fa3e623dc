package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.positive;
import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.cli.console.Terminal;
import io.promptrank.http.Api;
import io.promptrank.http.ApiSettings;
import io.promptrank.http.Endpoints;
import io.promptrank.http.Probes;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.input.TextFile;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the port, and of the API on it. */
public final class HttpOptions {
  static final String TOKEN = "--http-token";
  private static final int DEFAULT_PORT = 8080;

  @Option(names = "--http-port", paramLabel = "N")
  @Nullable Integer port;

  @Option(names = "--http-host", paramLabel = "ADDRESS")
  String host = "127.0.0.1";

  @Option(names = TOKEN, paramLabel = "SECRET")
  @Nullable String token;

  @Option(names = "--http-token-file", paramLabel = "FILE")
  @Nullable Path tokenFile;

  @Option(names = "--http-queue", paramLabel = "N")
  int queue = 64;

  public void requireInRange(boolean api) {
    int least = api ? 0 : -1;
    refuseIf(
        port != null && (port < least || port > BrokerOptions.MAX_PORT),
        "--http-port is %d; %sit must be %d to %d"
            .formatted(port, api ? "for the API " : "", least, BrokerOptions.MAX_PORT));
    positive("--http-queue", queue);
  }

  public ApiSettings api(RecordFormats formats) throws IOException {
    refuseIf(token != null && tokenFile != null, "Give either --http-token or --http-token-file");
    String secret = tokenFile == null ? token : TextFile.read(tokenFile);
    refuseIf(
        secret != null && !secret.strip().matches("[!-~]+"),
        "The HTTP token must be one word of ASCII letters, digits and signs");
    return new ApiSettings(formats, secret == null ? null : secret.strip(), queue);
  }

  /**
   * A second service on one machine finds the default port taken, and then runs without, unless it
   * has an API.
   */
  public Closeable listen(Probes probes, @Nullable Api api, Terminal terminal) throws IOException {
    int wanted = port == null ? DEFAULT_PORT : port;
    if (wanted < 0) {
      return () -> {};
    }
    try {
      Endpoints endpoints = new Endpoints(host, wanted, probes, api);
      terminal.note("Health and metrics: " + endpoints.url());
      if (api != null) {
        terminal.note(
            "API: POST %1$s/v1/extract. Try it in a browser at %1$s/".formatted(endpoints.url()));
      }
      if (api != null
          && token == null
          && tokenFile == null
          && !InetAddress.getByName(host).isLoopbackAddress()) {
        terminal.note(
            "Anyone who can reach that port can use the API. --http-token-file guards it.");
      }
      return endpoints;
    } catch (IOException e) {
      String problem =
          "Cannot listen on %s:%d: %s. Choose another --http-port or --http-host."
              .formatted(host, wanted, e.getMessage());
      if (port != null || api != null) {
        throw new IOException(problem, e);
      }
      terminal.note(problem + " Going on without health checks or metrics.");
      return () -> {};
    }
  }
}
