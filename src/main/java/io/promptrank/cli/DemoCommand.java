package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.checked;
import static java.util.Objects.requireNonNull;

import io.promptrank.cli.options.ConsoleOptions;
import io.promptrank.cli.options.EventOptions;
import io.promptrank.cli.options.ExtractorOptions;
import io.promptrank.cli.options.FileOptions;
import io.promptrank.document.Markup;
import io.promptrank.extract.Pipeline;
import io.promptrank.kafka.admin.Publisher;
import io.promptrank.kafka.admin.TopicReader;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.broker.EmbeddedBroker;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.kafka.client.StartPosition;
import io.promptrank.kafka.service.KeyphraseService;
import io.promptrank.kafka.service.Monitor;
import io.promptrank.kafka.service.PreparedService;
import io.promptrank.kafka.service.ServiceSettings;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.event.EventReader;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.file.DocumentReader;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "demo")
final class DemoCommand extends Subcommand {
  private static final int TOP_K = 5;

  private static final String NEXT =
      """

      Try next:
        %1$s extract FILE      keyphrases of your own files, without Kafka
        %1$s run --embedded    the service and a broker; then, in another terminal:
        %1$s publish FILE      send it documents
        %1$s tail              watch the events arrive
      """;

  @Parameters(paramLabel = "FILE")
  List<Path> files = new ArrayList<>();

  @Mixin ConsoleOptions console = new ConsoleOptions();
  @Mixin EventOptions events = new EventOptions();
  @Mixin ExtractorOptions extraction = new ExtractorOptions();
  @Mixin FileOptions input = new FileOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (extraction.result.topK == null) {
      extraction.result.topK = TOP_K;
    }
    OutputSettings output = events.settings();
    ConsoleOptions.Printer printer = console.printer(terminal, output);
    RecordFormats formats = RecordFormats.of(input.settings().published(), output);
    var settings = new ServiceSettings(Topics.DEFAULT, Guarantee.EXACTLY_ONCE, formats);
    RecordLimit limit = checked(settings::limit);
    WorkMetrics metrics = new WorkMetrics();
    try (InputStream samples = requireNonNull(DemoCommand.class.getResourceAsStream("demo.jsonl"));
        DocumentReader reader =
            files.isEmpty()
                ? new DocumentReader(List.of(Path.of("-")), samples, input.settings(), Markup.AUTO)
                : input.open(files, terminal);
        Pipeline pipeline = extraction.open(terminal, metrics);
        StopSignal stop = StopSignal.listen()) {
      terminal.note("Loaded " + String.join(" and ", pipeline.models()) + ". Starting Kafka ...");
      try (EmbeddedBroker broker = EmbeddedBroker.start(0, null, limit)) {
        Cluster cluster = new Cluster(broker.address(), Map.of());
        Topics topics = settings.topics();
        PreparedService prepared = PreparedService.on(cluster, settings);
        var published =
            new Publication(reader, new Publisher(cluster, topics.input(), limit), terminal);
        terminal.note(
            published.summary(topics.input()) + " Reading \"" + topics.output() + "\" ...");
        terminal.note("");
        try (Monitor monitor = new Monitor(settings, metrics, Duration.ofDays(1));
            KeyphraseService service = prepared.start(pipeline, monitor)) {
          long printed = printEvents(cluster, service, published.documents(), printer, stop);
          if (printed < published.documents() + published.refused()) {
            return ExitCode.SOFTWARE;
          }
        }
      }
    }
    NEXT.formatted(System.getProperty("promptrank.command", "./promptrank"))
        .lines()
        .forEach(terminal::note);
    return ExitCode.OK;
  }

  /** Prints until each document has an event or a dead letter, and counts the events. */
  private long printEvents(
      Cluster cluster,
      KeyphraseService service,
      long sent,
      ConsoleOptions.Printer printer,
      StopSignal stop)
      throws IOException {
    EventReader written = new EventReader(new Frames(), events.enrichField);
    long printed = 0;
    try (var reader =
        new TopicReader(cluster, Topics.DEFAULT.output(), new StartPosition.Earliest())) {
      while (printed + service.deadLetters() < sent && !stop.isReceived()) {
        service.requireRunning();
        for (var record : reader.poll()) {
          if (record.value() != null) {
            EventReader.Read read = written.read(record.value(), null);
            printer.print(read.event(), read.record());
            printed++;
          }
        }
      }
    }
    return printed;
  }
}
