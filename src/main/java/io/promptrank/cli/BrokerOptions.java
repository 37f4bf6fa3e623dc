package io.promptrank.cli;

import io.promptrank.service.EmbeddedBroker;
import io.promptrank.service.RecordLimit;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of the embedded broker. */
final class BrokerOptions {
  static final int DEFAULT_PORT = 9092;

  static final int MAX_PORT = 65_535;

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  private int port = DEFAULT_PORT;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The embedded broker's port on 127.0.0.1; 0 for any. Default: 9092.")
  void port(int port) {
    if (port < 0 || port > MAX_PORT) {
      throw new ParameterException(
          command.commandLine(), "--port is " + port + "; it must be 0 to " + MAX_PORT);
    }
    this.port = port;
  }

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Where the embedded broker keeps topics. Default: a temporary folder.")
  @Nullable Path dataDir;

  void requireFreePort() throws IOException {
    EmbeddedBroker.requireFree(port);
  }

  EmbeddedBroker start(RecordLimit limit) throws IOException {
    return EmbeddedBroker.start(port, dataDir, limit);
  }
}
