package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;

import io.promptrank.cli.options.FileOptions;
import io.promptrank.cli.options.KafkaOptions;
import io.promptrank.kafka.admin.Publisher;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.record.file.DocumentReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "publish")
final class PublishCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "FILE")
  List<Path> files = new ArrayList<>();

  @Mixin KafkaOptions kafka = new KafkaOptions();

  @Option(names = "--input-topic", paramLabel = "NAME")
  String topic = Topics.DEFAULT.input();

  @Mixin FileOptions input = new FileOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    RecordLimit limit = checked(() -> new RecordLimit(input.settings().maxRecordBytes()));
    try (DocumentReader reader = input.open(files, terminal)) {
      var published = new Publication(reader, new Publisher(kafka.reach(), topic, limit), terminal);
      terminal.note(published.summary(topic));
      return published.refused() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }
}
