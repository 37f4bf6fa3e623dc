package io.promptrank.cli;

import io.promptrank.service.EmbeddedBroker;
import io.promptrank.service.RecordLimit;
import io.promptrank.service.StopSignal;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "broker",
    description = {
      "Run a Kafka broker for trying things out.",
      "It is one real KRaft node, on loopback only and without authentication."
    },
    footer = {"  promptrank broker", "  promptrank broker --port 19092 --data-dir kafka-data"})
final class BrokerCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec command;

  @Mixin BrokerOptions options = new BrokerOptions();

  @Option(
      names = "--max-record-bytes",
      paramLabel = "N",
      description = "The largest record. Default: 16777216 (16 MB).")
  int maxRecordBytes = RecordLimit.DEFAULT.bytes();

  private final Terminal terminal;

  BrokerCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    RecordLimit limit = Usage.checked(command, () -> new RecordLimit(maxRecordBytes));
    try (StopSignal stop = StopSignal.listen();
        EmbeddedBroker broker = options.start(limit)) {
      terminal.note("Kafka is listening on " + broker.address() + ". Stop it with Ctrl-C.");
      stop.received().join();
    }
    return ExitCode.OK;
  }
}
