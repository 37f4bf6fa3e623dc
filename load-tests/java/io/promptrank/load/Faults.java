package io.promptrank.load;

import io.promptrank.TestModels;
import io.promptrank.stream.Guarantee;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "load-tests/faults",
    description =
        "Checks that each input has one outcome, whatever fails. The status is 1 if not. Logs go to target/logs.",
    showDefaultValues = true,
    sortOptions = false)
public final class Faults implements Callable<Integer> {
  enum Trial {
    FAULTS,
    BUFFERING,
    LARGEST,
    RECOVERY,
    SOAK,
    MILLION
  }

  @Parameters(
      arity = "0..1",
      description =
          "faults; buffering, a service that is meant to fail; or, with default settings, largest, recovery, soak or million.")
  Trial trial = Trial.FAULTS;

  @Option(names = "--faults", description = "How many to inject.")
  int faults = 300;

  @Option(names = "--documents", description = "The fewest to publish among them.")
  int documents = 10_000;

  @Option(names = "--seed", description = "For the schedule and the documents.")
  long seed = 1;

  @Option(names = "--at-least-once", description = "Run the service with that guarantee.")
  boolean atLeastOnce;

  @Option(names = "--model", description = "For largest, recovery and soak.")
  String model = TestModels.SMALL;

  @Option(names = "--minutes", description = "For soak.")
  int minutes = 30;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Faults()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    boolean kept =
        switch (trial) {
          case FAULTS ->
              new FaultRun(
                      atLeastOnce ? Guarantee.AT_LEAST_ONCE : Guarantee.EXACTLY_ONCE, false, seed)
                  .run(faults, documents);
          case BUFFERING -> new FaultRun(Guarantee.EXACTLY_ONCE, true, seed).run(2, 0);
          default -> withDefaults();
        };
    System.out.println(kept ? "The promise was kept." : "The promise was broken.");
    return kept ? 0 : 1;
  }

  private boolean withDefaults() throws Exception {
    try (Trials trials = new Trials(trial == Trial.MILLION ? "none" : model)) {
      return switch (trial) {
        case LARGEST -> trials.largest();
        case RECOVERY -> trials.recovery();
        case MILLION -> new Million(trials).run();
        default -> trials.soak(minutes);
      };
    }
  }
}
