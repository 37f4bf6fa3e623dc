package io.promptrank.cli;

import static java.util.stream.Collectors.joining;

import io.promptrank.cli.options.DlqOptions;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.deadletter.Replay;
import io.promptrank.kafka.deadletter.ReplayPlan;
import io.promptrank.kafka.deadletter.ReplayPlan.Verdict;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "replay")
final class DlqReplayCommand extends Subcommand {
  @Option(names = "--dry-run")
  boolean dryRun;

  @Mixin DlqOptions dlq = new DlqOptions();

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
