package io.promptrank.kafka.client;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;

/**
 * Fits a poll to the timeouts. Kafka Streams may finish a whole poll before it looks at the clock,
 * and if that outlasts a transaction it starts again, for ever, while it reports that it is
 * running.
 *
 * @param records for {@code max.poll.records}
 */
public record PollBudget(int records, long transactionMs) {
  /** The next poll waits for this one's last record; with this many, that costs little. */
  public static final int MAX_RECORDS_PER_WORKER = 16;

  static final long COMMIT_MS = 100;

  /** No more, since after a crash readers may wait this long. */
  private static final long TRANSACTION_MS = 60_000;

  private static final long POLL_INTERVAL_MS = 300_000;
  private static final String[] CONSUMER = {
    StreamsConfig.MAIN_CONSUMER_PREFIX, StreamsConfig.CONSUMER_PREFIX, ""
  };

  /**
   * The largest poll that takes at most half of each timeout, or the one that is given.
   *
   * @param cores how many documents are really worked on at once
   * @throws IllegalArgumentException with the arithmetic, if the given properties could stall
   */
  public static PollBudget of(
      Duration longest, int cores, String guarantee, Map<String, String> given) {
    long threads = number(given, StreamsConfig.NUM_STREAM_THREADS_CONFIG, 1, "");
    long commit = number(given, StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, COMMIT_MS, "");
    long each = longest.toMillis();
    long least = 2 * each * rounds(threads, cores) + COMMIT_MS;
    long transaction =
        number(
            given,
            "transaction.timeout.ms",
            Math.max(TRANSACTION_MS, least),
            StreamsConfig.PRODUCER_PREFIX,
            "");
    long interval = number(given, "max.poll.interval.ms", POLL_INTERVAL_MS, CONSUMER);
    boolean transactions =
        !given
            .getOrDefault(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, guarantee)
            .equals(StreamsConfig.AT_LEAST_ONCE);
    boolean byTransaction = transactions && transaction - commit < interval;
    long room = byTransaction ? transaction - commit : interval;

    long fitting =
        Math.min(MAX_RECORDS_PER_WORKER, room / (2 * each)) * cores / Math.max(1, threads);
    long records = number(given, "max.poll.records", Math.max(1, fitting), CONSUMER);
    long rounds = rounds(records * threads, cores);
    if (2 * rounds * each > room) {
      String timeout = byTransaction ? "transaction.timeout.ms" : "max.poll.interval.ms";
      throw new IllegalArgumentException(
          "These settings could stall. A poll of %d records (max.poll.records)%s on %d cores is %d rounds of up to %d ms: %d ms."
                  .formatted(
                      records,
                      threads > 1 ? " in each of " + threads + " stream threads" : "",
                      cores,
                      rounds,
                      each,
                      rounds * each)
              + " That is over half of %d ms (%s%s). Raise that to %d, or lower %s--max-windows or --max-document-words."
                  .formatted(
                      room,
                      timeout,
                      byTransaction ? " less commit.interval.ms" : "",
                      2 * rounds * each + (byTransaction ? commit : 0),
                      rounds > 1 ? "max.poll.records, " : ""));
    }
    return new PollBudget((int) records, transaction);
  }

  /** For a topology in which each stream thread works on its own records, one after another. */
  public static PollBudget onStreamThreads(Duration longest, int cores, Map<String, String> given) {
    long threads = number(given, StreamsConfig.NUM_STREAM_THREADS_CONFIG, 1, "");
    int busy = (int) Math.max(1, Math.min(cores, threads));
    return of(longest, busy, StreamsConfig.AT_LEAST_ONCE, given);
  }

  private static long rounds(long records, int cores) {
    return (records + cores - 1) / cores;
  }

  /** The given value under the first prefix that has one. */
  private static long number(
      Map<String, String> given, String name, long otherwise, String... prefixes) {
    for (String prefix : prefixes) {
      String value = given.get(prefix + name);
      if (value != null) {
        if (!value.strip().matches("\\d{1,10}")) {
          throw new IllegalArgumentException(prefix + name + " must be a whole number.");
        }
        return Long.parseLong(value.strip());
      }
    }
    return otherwise;
  }
}
