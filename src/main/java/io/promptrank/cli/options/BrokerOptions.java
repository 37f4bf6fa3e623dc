package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.kafka.broker.EmbeddedBroker;
import io.promptrank.kafka.client.RecordLimit;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the embedded broker. */
public final class BrokerOptions {
  static final int DEFAULT_PORT = 9092;

  static final int MAX_PORT = 65_535;

  @Option(names = "--port", paramLabel = "N")
  int port = DEFAULT_PORT;

  @Option(names = "--data-dir", paramLabel = "DIR")
  @Nullable Path dataDir;

  public void requireFreePort() throws IOException {
    EmbeddedBroker.requireFree(port());
  }

  public EmbeddedBroker start(RecordLimit limit) throws IOException {
    return EmbeddedBroker.start(port(), dataDir, limit);
  }

  int port() {
    refuseIf(port < 0 || port > MAX_PORT, "--port is " + port + "; it must be 0 to " + MAX_PORT);
    return port;
  }
}
