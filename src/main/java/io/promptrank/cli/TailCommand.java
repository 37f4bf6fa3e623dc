package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;
import static io.promptrank.cli.options.UsageException.positive;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.cli.options.ConsoleOptions;
import io.promptrank.cli.options.EventOptions;
import io.promptrank.cli.options.KafkaOptions;
import io.promptrank.cli.options.SchemaOptions;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.admin.TopicReader;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.event.EventReader;
import io.promptrank.record.event.OffsetUnit;
import io.promptrank.record.event.OutputSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "tail")
final class TailCommand extends Subcommand {
  @Option(names = "--from", paramLabel = "WHERE")
  String from = "earliest";

  @Option(names = "--limit", paramLabel = "N")
  long limit = Long.MAX_VALUE;

  @Mixin ConsoleOptions console = new ConsoleOptions();
  @Mixin KafkaOptions kafka = new KafkaOptions();

  @Option(names = "--output-topic", paramLabel = "NAME")
  String topic = Topics.DEFAULT.output();

  @Option(names = "--enrich-field", paramLabel = "NAME")
  String enrichField = EventOptions.ENRICH_FIELD;

  @Option(names = "--carry", paramLabel = "PATH", split = ",")
  List<String> carry = new ArrayList<>();

  @Mixin SchemaOptions schemas = new SchemaOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    positive("--limit", limit);
    StartPosition start = checked(() -> StartPosition.parse(from));
    ConsoleOptions.Printer printer =
        console.printer(terminal, new OutputSettings(OffsetUnit.CODE_POINT, carry, null));
    EventReader events = new EventReader(schemas.frames(), enrichField);
    try (TopicReader reader = new TopicReader(kafka.reach(), topic, start)) {
      long printed = 0;
      while (printed < limit) {
        for (TopicRecord record : reader.poll()) {
          printed += printed < limit && print(events, record, printer) ? 1 : 0;
        }
      }
    }
    return ExitCode.OK;
  }

  /** What is not an event is noted on standard error, so that the output holds only events. */
  private boolean print(EventReader events, TopicRecord record, ConsoleOptions.Printer printer) {
    Position place = record.position();
    if (record.value() == null) {
      String key = record.key() == null ? "" : " for " + new String(record.key(), UTF_8);
      terminal.note(place + ": a tombstone" + key);
      return false;
    }
    try {
      EventReader.Read read = events.read(record.value(), record.header(Frames.VALUE_HEADER));
      printer.print(read.event(), read.record());
      return true;
    } catch (InvalidDocumentException e) {
      terminal.error(place + ": " + e.getMessage());
      return false;
    }
  }
}
