package io.promptrank.cli;

import static java.util.Objects.requireNonNull;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.avro.Frames;
import io.promptrank.codec.DocumentReader;
import io.promptrank.codec.EventReader;
import io.promptrank.codec.OutputSettings;
import io.promptrank.codec.TopicFormats;
import io.promptrank.service.Cluster;
import io.promptrank.service.EmbeddedBroker;
import io.promptrank.service.KeyphraseService;
import io.promptrank.service.Monitor;
import io.promptrank.service.PreparedService;
import io.promptrank.service.Publisher;
import io.promptrank.service.RecordLimit;
import io.promptrank.service.ServiceSettings;
import io.promptrank.service.StartPosition;
import io.promptrank.service.StopSignal;
import io.promptrank.service.TopicReader;
import io.promptrank.service.Topics;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = {
      "Send a few documents through a real broker, and print their keyphrases.",
      "It starts Kafka and the service, publishes, reads the output topic, and stops. It shows five"
          + " keyphrases a document unless you give --top-k."
    },
    footer = {
      "  promptrank demo",
      "  promptrank demo --model google-t5/t5-small",
      "  promptrank demo --top-k 10 article.txt notes/"
    })
final class DemoCommand implements Callable<Integer> {
  private static final int TOP_K = 5;

  private static final String NEXT =
      """

      Try next:
        %1$s extract FILE      keyphrases of your own files, without Kafka
        %1$s run --embedded    the service and a broker; then, in another terminal:
        %1$s publish FILE      send it documents
        %1$s tail              watch the events arrive
      """;

  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec command;

  @Parameters(paramLabel = "FILE", description = FileOptions.KINDS + " Default: samples.")
  List<Path> files = new ArrayList<>();

  @Mixin ConsoleOptions console = new ConsoleOptions();
  @Mixin EventOptions events = new EventOptions();
  @Mixin ExtractorOptions extraction = new ExtractorOptions();
  @Mixin FileOptions input = new FileOptions();

  private final Terminal terminal;

  DemoCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (extraction.result.topK == null) {
      extraction.result.topK = TOP_K;
    }
    OutputSettings output = events.settings();
    ConsoleOptions.Printer printer = console.printer(terminal, output);
    ServiceSettings settings =
        new ServiceSettings(
            Topics.DEFAULT,
            Guarantee.EXACTLY_ONCE,
            new TopicFormats(input.settings().published(), Frames.builtIn(), output, null, false));
    RecordLimit limit = Usage.checked(command, settings::limit);
    try (InputStream samples = requireNonNull(DemoCommand.class.getResourceAsStream("demo.jsonl"));
        DocumentReader reader =
            files.isEmpty()
                ? DocumentReader.open(List.of(Path.of("-")), samples, input.settings())
                : input.open(files, terminal);
        KeyphraseExtractor extractor = extraction.open(terminal);
        StopSignal stop = StopSignal.listen()) {
      terminal.note("Loaded " + extractor.provenance().model() + ". Starting Kafka ...");
      try (EmbeddedBroker broker = EmbeddedBroker.start(0, null, limit)) {
        Cluster cluster = Cluster.of(broker, Map.of());
        PreparedService prepared = PreparedService.on(cluster, settings);
        var published =
            Publication.of(
                reader, new Publisher(cluster, settings.topics().input(), limit), terminal);
        terminal.note(
            published.summary(settings.topics().input())
                + " Reading \"%s\" ...".formatted(settings.topics().output()));
        terminal.note("");
        try (Monitor monitor = new Monitor(settings, extraction.ledger(), Duration.ofDays(1));
            KeyphraseService service = prepared.start(extractor, monitor)) {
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
    EventReader written = new EventReader(Frames.builtIn(), events.enrichField);
    long printed = 0;
    try (var reader =
        TopicReader.open(cluster, Topics.DEFAULT.output(), new StartPosition.Earliest())) {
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
