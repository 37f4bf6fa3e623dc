package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;

import io.promptrank.cli.options.BrokerOptions;
import io.promptrank.kafka.broker.EmbeddedBroker;
import io.promptrank.kafka.client.RecordLimit;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "broker")
final class BrokerCommand extends Subcommand {
  @Mixin BrokerOptions options = new BrokerOptions();

  @Option(names = "--max-record-bytes", paramLabel = "N")
  int maxRecordBytes = RecordLimit.DEFAULT.bytes();

  @Override
  public Integer call() throws IOException {
    RecordLimit limit = checked(() -> new RecordLimit(maxRecordBytes));
    try (StopSignal stop = StopSignal.listen();
        EmbeddedBroker broker = options.start(limit)) {
      terminal.note("Kafka is listening on " + broker.address() + ". Stop it with Ctrl-C.");
      stop.received().join();
    }
    return ExitCode.OK;
  }
}
