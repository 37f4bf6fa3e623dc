package io.promptrank.cli;

import io.promptrank.codec.DocumentReader;
import io.promptrank.service.Publisher;
import io.promptrank.service.RecordLimit;
import io.promptrank.service.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "publish",
    description = {
      "Send documents in files to the input topic, keyed by id.",
      "The broker is 127.0.0.1:9092 unless you name another. A bad document is reported with its"
          + " file and line, the rest go on, and the exit status is 1."
    },
    footer = {
      "  promptrank publish article.txt notes/",
      "  promptrank publish --bootstrap-servers kafka:9092 --text-field body news.jsonl",
      "  echo 'A heat pump moves warmth indoors.' | promptrank publish -"
    })
final class PublishCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec command;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = FileOptions.KINDS)
  List<Path> files = new ArrayList<>();

  @Mixin KafkaOptions kafka = new KafkaOptions();

  @Option(
      names = "--input-topic",
      paramLabel = "NAME",
      description = "The topic to send to, created if missing. Default: ${DEFAULT-VALUE}.")
  String topic = Topics.DEFAULT.input();

  @Mixin FileOptions input = new FileOptions();

  private final Terminal terminal;

  PublishCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    RecordLimit limit =
        Usage.checked(command, () -> new RecordLimit(input.settings().maxRecordBytes()));
    try (DocumentReader reader = input.open(files, terminal)) {
      var published = Publication.of(reader, new Publisher(kafka.reach(), topic, limit), terminal);
      terminal.note(published.summary(topic));
      return published.refused() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }
}
