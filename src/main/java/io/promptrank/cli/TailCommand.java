package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.avro.Frames;
import io.promptrank.codec.EventReader;
import io.promptrank.codec.OffsetUnit;
import io.promptrank.codec.OutputSettings;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.service.StartPosition;
import io.promptrank.service.TopicReader;
import io.promptrank.service.Topics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "tail",
    description = {
      "Print the committed events on the output topic, and wait for more.",
      "The broker is 127.0.0.1:9092 unless you name another. No offsets are stored."
    },
    footer = {
      "  promptrank tail",
      "  promptrank tail --from latest --bootstrap-servers kafka:9092",
      "  promptrank tail --from 2026-03-01T09:00:00Z --limit 100 --output-format json"
    })
final class TailCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec command;

  @Option(
      names = "--from",
      paramLabel = "WHERE",
      description = "earliest, latest, a date or an ISO 8601 time. Default: ${DEFAULT-VALUE}.")
  String from = "earliest";

  @Option(names = "--limit", paramLabel = "N", description = "Stop after this many events.")
  long limit = Long.MAX_VALUE;

  @Mixin ConsoleOptions console = new ConsoleOptions();
  @Mixin KafkaOptions kafka = new KafkaOptions();

  @Option(
      names = "--output-topic",
      paramLabel = "NAME",
      description = "The topic to read. Default: ${DEFAULT-VALUE}.")
  String topic = Topics.DEFAULT.output();

  @Option(
      names = "--enrich-field",
      paramLabel = "NAME",
      description = "The event's field in an enriched row. Default: ${DEFAULT-VALUE}.")
  String enrichField = EventOptions.ENRICH_FIELD;

  @Option(
      names = "--carry",
      paramLabel = "PATH",
      split = ",",
      description = "Fields of the events' metadata to print in CSV.")
  List<String> carry = new ArrayList<>();

  @Mixin SchemaOptions schemas = new SchemaOptions();

  private final Terminal terminal;

  TailCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (limit < 1) {
      throw new ParameterException(
          command.commandLine(), "--limit is " + limit + "; it must be 1 or more");
    }
    StartPosition start = Usage.checked(command, () -> StartPosition.parse(from));
    ConsoleOptions.Printer printer =
        console.printer(terminal, new OutputSettings(OffsetUnit.CODE_POINT, carry, null));
    EventReader events = new EventReader(schemas.frames(), enrichField);
    try (TopicReader reader = TopicReader.open(kafka.reach(), topic, start)) {
      long printed = 0;
      while (printed < limit) {
        for (var records = reader.poll().iterator(); records.hasNext() && printed < limit; ) {
          Optional<EventReader.Read> event = read(events, records.next());
          if (event.isPresent()) {
            printer.print(event.get().event(), event.get().record());
            printed++;
          }
        }
      }
    }
    return ExitCode.OK;
  }

  /** What is not an event is noted on standard error, so that the output holds only events. */
  private Optional<EventReader.Read> read(
      EventReader events, ConsumerRecord<byte[], byte[]> record) {
    String place = record.topic() + "-" + record.partition() + "@" + record.offset();
    if (record.value() == null) {
      String key = record.key() == null ? "" : " for " + new String(record.key(), UTF_8);
      terminal.note(place + ": a tombstone" + key);
      return Optional.empty();
    }
    try {
      Header schema = record.headers().lastHeader(Frames.VALUE_HEADER);
      return Optional.of(events.read(record.value(), schema == null ? null : schema.value()));
    } catch (InvalidDocumentException e) {
      terminal.error(place + ": " + e.getMessage());
      return Optional.empty();
    }
  }
}
