package io.promptrank.cli;

import static io.promptrank.cli.options.UsageException.positive;
import static io.promptrank.cli.options.UsageException.refuseIf;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.cli.console.ProgressDisplay;
import io.promptrank.cli.options.ConsoleOptions;
import io.promptrank.cli.options.EventOptions;
import io.promptrank.cli.options.ExtractorOptions;
import io.promptrank.cli.options.FileOptions;
import io.promptrank.cli.options.LabelsOption;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.extract.Analysis;
import io.promptrank.extract.Cores;
import io.promptrank.extract.Pipeline;
import io.promptrank.lab.heatmap.HeatMap;
import io.promptrank.lab.heatmap.Page;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.record.Decoded;
import io.promptrank.record.Outcome;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.RecordProcessor;
import io.promptrank.record.Replies;
import io.promptrank.record.Reply;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.file.DocumentReader;
import io.promptrank.record.file.FileEntry;
import io.promptrank.record.file.InOrder;
import io.promptrank.record.file.Lines;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.InputFormat;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "extract")
final class ExtractCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "FILE")
  List<Path> files = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N")
  long limit = Long.MAX_VALUE;

  @Option(names = "--line-by-line")
  boolean lineByLine;

  @Mixin ConsoleOptions console = new ConsoleOptions();
  @Mixin LabelsOption labels = new LabelsOption();
  @Mixin EventOptions events = new EventOptions();
  @Mixin ExtractorOptions extraction = new ExtractorOptions();
  @Mixin FileOptions input = new FileOptions();

  private ConsoleOptions.@Nullable Printer printer;
  private @Nullable Page page;

  private long documents;
  private long refused;
  private long textless;

  @Override
  public Integer call() throws IOException, InterruptedException {
    positive("--limit", limit);
    OutputSettings output = events.settings();
    if (lineByLine) {
      return answerLines(output);
    }
    if (console.formatFor(output) == ConsoleOptions.Format.HTML) {
      page = new Page(terminal::printBlock);
    } else {
      printer = console.printer(terminal, output);
    }
    try (DocumentReader reader = input.open(files, terminal);
        Pipeline pipeline = extraction.open(terminal, new WorkMetrics());
        ProgressDisplay progress = new ProgressDisplay(terminal)) {
      var processor = new RecordProcessor(RecordFormats.of(input.settings(), output), pipeline);
      onPage(own -> own.begin(pipeline.provenance()));
      new InOrder<FileEntry, Runnable>(
              pipeline.threads(),
              ExtractCommand::isSmall,
              entry -> printing(entry, processor.process(entry.content())))
          .run(
              reader::next,
              limit,
              print -> {
                print.run();
                progress.documents("Extracted", ++documents, ProgressDisplay.UNKNOWN);
              });
      onPage(Page::end);
      Optional.ofNullable(printer).ifPresent(ConsoleOptions.Printer::end);
    }
    if (textless > 0) {
      terminal.note("Changes without new text, passed over: " + textless + ".");
    }
    if (documents == 0) {
      terminal.error("the input has no documents.");
    } else if (refused > 0 && documents > 1) {
      terminal.error(refused + " of " + documents + " documents could not be read.");
    }
    return refused == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private int answerLines(OutputSettings output) throws IOException, InterruptedException {
    InputSettings settings = input.settings();
    refuseIf(console.isOtherThan(ConsoleOptions.Format.JSON), "--line-by-line writes JSON");
    refuseIf(
        settings.format() == InputFormat.CSV || settings.charset().name().matches("UTF-(16|32).*"),
        "--line-by-line reads text or JSON, and neither CSV nor UTF-16");
    try (Lines lines = new Lines(files, terminal.in(), settings.maxRecordBytes());
        Pipeline pipeline = extraction.open(terminal, new WorkMetrics())) {
      Replies replies =
          new Replies(new RecordProcessor(RecordFormats.of(settings, output), pipeline));
      new InOrder<Lines.Line, Reply>(
              pipeline.threads(),
              line -> line.length() <= Cores.SMALL_BYTES,
              line ->
                  line.bytes() == null
                      ? new Reply.Refusal(
                          line.location(),
                          Faults.tooLarge(line.length(), settings.maxRecordBytes()))
                      : replies.toBytes(line.bytes(), line.location()))
          .run(
              lines::next,
              limit,
              reply -> {
                refused += reply instanceof Reply.Refusal ? 1 : 0;
                terminal.print(reply.json().toString());
              });
    }
    return refused == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static boolean isSmall(FileEntry entry) {
    return entry.content() instanceof Decoded input && Cores.isSmall(input.document());
  }

  /** Runs on a worker, and gives what prints the outcome in its turn. */
  private Runnable printing(FileEntry entry, Outcome outcome) {
    if (outcome instanceof Outcome.Extracted done) {
      ConsoleOptions.Printer own = printer;
      Event event = done.event();
      JsonNode json = done.json();
      return own == null ? drawing(entry, done) : () -> own.print(event, json);
    } else if (outcome instanceof Outcome.Refused bad) {
      return () -> {
        refused++;
        terminal.error(entry.describe(bad.fault()));
        onPage(own -> own.addRefusal(entry.describe(bad.fault())));
      };
    }
    return () -> textless++;
  }

  private Runnable drawing(FileEntry entry, Outcome.Extracted done) {
    Analysis analysis = requireNonNull(done.analysis());
    try {
      HeatMap map =
          new HeatMap(
              done.event(), analysis, labels.field().in(done.input().row()).orElse(List.of()));
      return () -> onPage(own -> own.add(map));
    } catch (InvalidDocumentException e) {
      // The other formats take this document, and its field may never have been meant as labels.
      HeatMap map = new HeatMap(done.event(), analysis, List.of());
      return () -> {
        terminal.note(entry.location() + ": no labels are shown: " + e.getMessage());
        onPage(own -> own.add(map));
      };
    }
  }

  private void onPage(Consumer<Page> step) {
    Optional.ofNullable(page).ifPresent(step);
  }
}
