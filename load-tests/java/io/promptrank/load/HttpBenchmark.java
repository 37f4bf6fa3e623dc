package io.promptrank.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.Document;
import io.promptrank.record.Records;
import io.promptrank.record.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "load-tests/http",
    description =
        "Measures the HTTP API against the library, beside a backlog and in overload. Keep the machine idle.",
    showDefaultValues = true,
    sortOptions = false)
public final class HttpBenchmark implements Callable<Integer> {
  private static final int CLIENTS = 16;
  private static final int ROUNDS = 5;
  private static final int QUERIES = 300;
  private static final int OVERLOAD = 10;
  private static final int OVERLOAD_SECONDS = 60;

  @Option(names = "--ranking", description = "As for promptrank.")
  String ranking = "default";

  @Option(
      names = "--data",
      description = "A JSON Lines file whose text fields are used for abstracts.")
  Path data;

  @Option(names = "--documents", description = "How many abstracts to measure and compare.")
  int documents = 500;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  private Texts abstracts;
  private Texts queries;
  private KeyphraseExtractor library;
  private ApiClient client;

  public static void main(String[] args) {
    System.exit(new CommandLine(new HttpBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    abstracts = data == null ? Texts.ofLengths(documents, 130) : Texts.in(data);
    queries = Texts.ofLengths(QUERIES, 10);
    int brokerPort = Program.freePort();
    int port = Program.freePort();
    client = new ApiClient(port, "none");
    try (KeyphraseExtractor own = KeyphraseExtractor.builder().ranking(ranking).build();
        Program broker = Program.launch(List.of("broker", "--port=" + brokerPort));
        Route route =
            new Route(
                "127.0.0.1:" + brokerPort,
                1,
                List.of("--ranking=" + ranking, "--http-api", "--http-port=" + port))) {
      library = own;
      client.awaitReady(route.service);
      route.send(abstracts, 20, Double.POSITIVE_INFINITY);
      boolean same = sameResults();
      Timing alone = throughput();
      Timing idle = latency();
      besideBacklog(route, idle, alone);
      boolean answered = overload(route.service, alone.perSecond());
      return same && answered ? 0 : 1;
    }
  }

  /** It is the warm-up too. */
  private boolean sameResults() throws Exception {
    List<String> bodies =
        IntStream.range(0, documents)
            .mapToObj(i -> Json.object().put("id", i).put("text", abstracts.get(i)).toString())
            .toList();
    String[] events = new String[documents];
    Timing.of(documents, CLIENTS, i -> events[i] = client.extract(bodies.get(i)));
    AtomicInteger differing = new AtomicInteger();
    Timing.of(
        documents,
        library.threads(),
        i -> {
          var expected = library.extract(Document.of(abstracts.get(i))).keyphrases();
          differing.addAndGet(
              Records.event(events[i].getBytes(UTF_8)).keyphrases().equals(expected) ? 0 : 1);
        });
    int size = Math.max(1, documents / CLIENTS);
    List<List<String>> batches = Lists.partition(bodies, size);
    List<List<String>> expected = Lists.partition(List.of(events), size);
    Timing.of(
        batches.size(),
        CLIENTS,
        i ->
            differing.addAndGet(
                client.extract(array(batches.get(i))).equals(array(expected.get(i))) ? 0 : 1));
    System.out.printf(
        "%d documents from %d clients, alone and in batches: %d differ from the library's%n",
        documents, CLIENTS, differing.get());
    return differing.get() == 0;
  }

  private static String array(List<String> elements) {
    return "[" + String.join(",", elements) + "]";
  }

  /**
   * In alternating rounds, so that a change in the machine's speed strikes both. Gives the
   * library's last.
   */
  private Timing throughput() throws Exception {
    int count = documents / ROUNDS;
    double[] shares = new double[ROUNDS];
    Timing direct = null;
    for (int round = 0; round < ROUNDS; round++) {
      int first = round * count;
      direct =
          Timing.of(
              count,
              library.threads(),
              i -> library.extract(Document.of(abstracts.get(first + i))));
      Timing served = Timing.of(count, CLIENTS, i -> client.extract(abstracts.get(first + i)));
      shares[round] = 100 * served.perSecond() / direct.perSecond();
      System.out.printf(
          "Documents a second: library %.2f, HTTP %.2f%n", direct.perSecond(), served.perSecond());
    }
    Arrays.sort(shares);
    System.out.printf(
        "HTTP has %.0f%% of the library's rate (the median; from %.0f to %.0f)%n",
        shares[ROUNDS / 2], shares[0], shares[ROUNDS - 1]);
    return direct;
  }

  /** Each query goes to both, one after the other. The rounds before the last warm up. */
  private Timing latency() {
    long[] direct = new long[QUERIES];
    long[] served = new long[QUERIES];
    for (int i = 0; i < 3 * QUERIES; i++) {
      String query = queries.get(i);
      direct[i % QUERIES] = nanos(() -> library.extract(Document.of(query)));
      served[i % QUERIES] = nanos(() -> client.extract(query));
    }
    Timing timing = new Timing(0, served);
    System.out.printf(
        "A query of 10 words, median: library %.1f ms, HTTP %.1f ms%n",
        new Timing(0, direct).millis(50), timing.millis(50));
    return timing;
  }

  private void besideBacklog(Route route, Timing idle, Timing alone) throws InterruptedException {
    var backlog =
        CompletableFuture.supplyAsync(
            () -> route.send(abstracts, documents, Double.POSITIVE_INFINITY));
    LongStream.Builder each = LongStream.builder();
    for (int i = 0; !backlog.isDone(); i++) {
      String query = queries.get(i);
      each.add(nanos(() -> client.extract(query)));
      Thread.sleep(100);
    }
    Timing busy = new Timing(0, each.build().toArray());
    System.out.printf(
        "Beside a backlog going at %.2f a second, %d queries: median %.1f ms, p99 %.1f ms. Five idle medians and an abstract are %.1f ms%n",
        backlog.join().perSecond(),
        busy.each().length,
        busy.millis(50),
        busy.millis(99),
        5 * idle.millis(50) + alone.millis(50));
  }

  /** Requests go at a fixed rate, whatever comes back. Tells whether each got 200 or 429. */
  private boolean overload(Program service, double capacity) {
    double rate = OVERLOAD * capacity;
    List<CompletableFuture<String>> statuses = new ArrayList<>();
    List<Long> megabytes = new ArrayList<>();
    long start = System.nanoTime();
    for (int i = 0; i < rate * OVERLOAD_SECONDS; i++) {
      LockSupport.parkNanos(start + (long) (i * 1e9 / rate) - System.nanoTime());
      statuses.add(
          client
              .postAsync(abstracts.get(i))
              .handle(
                  (response, failure) ->
                      failure == null
                          ? String.valueOf(response.statusCode())
                          : failure.toString()));
      if (i / rate >= 10 * megabytes.size()) {
        megabytes.add(service.megabytes());
      }
    }
    Map<String, Integer> counts = new TreeMap<>();
    statuses.forEach(status -> counts.merge(status.join(), 1, Integer::sum));
    megabytes.add(service.megabytes());
    System.out.printf(
        "At %.0f requests a second for a minute: %s. Resident MB every 10 s: %s%n",
        rate, counts, megabytes);
    return Set.of("200", "429").containsAll(counts.keySet());
  }

  private static long nanos(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return System.nanoTime() - start;
  }
}
