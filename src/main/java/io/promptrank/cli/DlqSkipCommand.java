package io.promptrank.cli;

import io.promptrank.cli.options.KafkaOptions;
import io.promptrank.cli.options.TopicOptions;
import io.promptrank.cli.options.UsageException;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.deadletter.DeadLetter;
import io.promptrank.kafka.deadletter.Skip;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "skip")
final class DlqSkipCommand extends Subcommand {
  @Parameters(paramLabel = "POSITION", descriptionKey = "position")
  String position = "";

  @Mixin KafkaOptions kafka = new KafkaOptions();
  @Mixin TopicOptions names = new TopicOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Position at = UsageException.checked(() -> Position.parse(position));
    List<Position> passed = Skip.run(kafka.reach(), names.topics(), at);
    passed.forEach(one -> terminal.print(one + "  " + DeadLetter.POISON + "  skipped"));
    terminal.note("Dead letters: " + passed.size() + ". Start the service again.");
    return ExitCode.OK;
  }
}
