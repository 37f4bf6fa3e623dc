package io.promptrank.cli;

import static java.util.stream.Collectors.joining;

import io.promptrank.service.Cluster;
import io.promptrank.service.Replay;
import io.promptrank.service.ReplayPlan;
import io.promptrank.service.ReplayPlan.Verdict;
import io.promptrank.service.Topics;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description = {
      "Send dead letters through the service again.",
      "Fix the cause first, and give the topics and the application id that the service runs with. A letter is sent once, and not if its key has a newer record."
    },
    footer = {
      "  promptrank dlq replay --dry-run",
      "  promptrank dlq replay --error missing_text,too_large"
    })
final class DlqReplayCommand implements Callable<Integer> {
  @Option(names = "--dry-run", description = "Say what would be sent, and send nothing.")
  boolean dryRun;

  @Mixin DlqOptions dlq = new DlqOptions();

  private final Terminal terminal;

  DlqReplayCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Topics topics = dlq.names.topics();
    Cluster cluster = dlq.kafka.reach();
    ReplayPlan plan =
        dryRun ? Replay.plan(cluster, topics, dlq::wants) : Replay.run(cluster, topics, dlq::wants);
    Map<Verdict, Long> counts = new EnumMap<>(Map.of(Verdict.SEND, 0L));
    for (ReplayPlan.Step step : plan.steps()) {
      counts.merge(step.verdict(), 1L, Long::sum);
      if (step.verdict() != Verdict.REPLAYED) {
        terminal.print(
            String.join(
                "  ",
                step.letter().source().toString(),
                step.letter().code(),
                words(step.verdict())));
      }
    }
    terminal.note(
        counts.entrySet().stream()
                .map(count -> count.getValue() + " " + words(count.getKey()))
                .collect(joining(", ", "Dead letters: ", "."))
            + (plan.foreign() == 0 ? "" : " From another --input-topic: " + plan.foreign() + "."));
    if (plan.keyless() > 0) {
      terminal.note(
          "Without a key: "
              + plan.keyless()
              + ". Their events come after those of any newer record with the same id.");
    }
    return counts.containsKey(Verdict.EXPIRED) ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private String words(Verdict verdict) {
    return switch (verdict) {
      case SEND -> dryRun ? "would be sent" : "sent";
      case REPLAYED -> "sent before";
      case OUTDATED -> "skipped for a newer record";
      case EXPIRED -> "gone from the input topic";
    };
  }
}
