package io.promptrank.load;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import io.promptrank.concept.file.TaxonomyFile;
import io.promptrank.document.Document;
import io.promptrank.document.Options;
import io.promptrank.extract.Budgets;
import io.promptrank.extract.Cores;
import io.promptrank.extract.ModelSettings;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Rankings;
import io.promptrank.extract.rank.PaperSettings;
import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.runtime.MatrixRate;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "load-tests/benchmark",
    description =
        "Measures speed and memory, in the library and through a broker. Keep the machine idle.",
    showDefaultValues = true,
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  private static final double AT_ONCE = Double.POSITIVE_INFINITY;
  private static final String ROW = "  %-38s %9s %7s %7s %7s %8s%n";

  @Option(names = "--model", description = "As for promptrank.")
  String model;

  @Option(names = "--ranking", description = "As for promptrank.")
  String ranking = "default";

  @Option(names = "--taxonomy", description = "As for promptrank.")
  Path taxonomy;

  @Option(names = "--threads", description = "The cores to use.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--words", split = ",", description = "The lengths of the documents.")
  List<Integer> words = List.of(20, 130, 512);

  @Option(names = "--data", description = "A JSON Lines file whose text fields are used instead.")
  List<Path> data = new ArrayList<>();

  @Option(names = "--seconds", description = "About how long each measurement takes.")
  int seconds = 10;

  @Option(names = "--documents", description = "How many to measure, in place of --seconds.")
  int documents;

  @Option(names = "--rounds", description = "How often to alternate. A ratio is their median.")
  int rounds = 3;

  @Option(names = "--partitions", split = ",", description = "A service is run for each count.")
  List<Integer> partitions = List.of(1, 12);

  @Option(names = "--library-only", description = "Start no broker.")
  boolean libraryOnly;

  @Option(names = "--backlog-only", description = "Leave out the run without batches.")
  boolean backlogOnly;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  private final List<Route> routes = new ArrayList<>();
  private double matrixRate;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    List<Texts> sets = new ArrayList<>();
    for (Path file : data) {
      sets.add(Texts.in(file));
    }
    for (int length : data.isEmpty() ? words : List.<Integer>of()) {
      sets.add(Texts.ofLengths(200, length));
    }
    try (MatrixRate product = new MatrixRate()) {
      Timing.of(50 * threads, threads, i -> product.multiply());
      matrixRate =
          MatrixRate.MULTIPLY_ADDS
              * Timing.of(300 * threads, threads, i -> product.multiply()).perSecond();
    }
    var store = new ModelStore(ModelStore.defaultCacheDir(), false, (task, done, total) -> {});
    var settings =
        new PipelineSettings(
            new ModelSettings(model, Hardware.AUTO, store),
            ranking,
            PaperSettings.PUBLISHED,
            Budgets.DEFAULT,
            Options.NONE,
            threads,
            taxonomy == null ? null : TaxonomyFile.settings(taxonomy, null));
    WorkMetrics metrics = new WorkMetrics();
    try (Pipeline extractor = Pipeline.open(settings, metrics)) {
      System.out.printf(
          "%s, ranking %s, %d threads. Bare int8 products: %.0f billion multiply-adds a second.%n",
          String.join(" and ", extractor.models()),
          extractor.provenance().ranking(),
          threads,
          matrixRate / 1e9);

      if (libraryOnly) {
        measure(sets, extractor, metrics);
      } else {
        measureWithBroker(sets, settings, extractor, metrics);
      }
    }
    return 0;
  }

  private void measureWithBroker(
      List<Texts> sets, PipelineSettings settings, Pipeline extractor, WorkMetrics metrics)
      throws Exception {
    int port = Program.freePort();
    try (Program broker = Program.launch(List.of("broker", "--port=" + port))) {
      try {
        for (int count : partitions) {
          List<String> options =
              Lists.newArrayList(
                  "--model=" + Rankings.modelOf(settings),
                  "--ranking=" + ranking,
                  "--threads=" + threads,
                  "--http-port=0");
          if (taxonomy != null) {
            options.add("--taxonomy=" + taxonomy);
          }
          routes.add(new Route("127.0.0.1:" + port, count, options));
          // The first event shows that the service has started.
          routes.get(routes.size() - 1).send(sets.get(0), 1, AT_ONCE);
        }
        measure(sets, extractor, metrics);
      } finally {
        routes.forEach(Route::close);
      }
    }
  }

  private void measure(List<Texts> sets, Pipeline extractor, WorkMetrics metrics) throws Exception {
    for (Texts texts : sets) {
      // The compiler shares the cores, so each process gets the same warm-up.
      int warmUp = 0;
      Timing warm;
      long start = System.nanoTime();
      do {
        warm = extract(extractor, texts, Math.max(threads, warmUp / 2), Cores.inFlight(threads));
        warmUp += warm.each().length;
      } while (System.nanoTime() - start < seconds * 1e9 / 3);
      int count = documents > 0 ? documents : (int) Math.max(threads, warm.perSecond() * seconds);
      System.out.printf(
          "%n%-40s %9s %7s %7s %7s %8s%n",
          texts.name() + ", " + count + " documents",
          "a second",
          "p50 ms",
          "p95 ms",
          "p99 ms",
          "peak MB");
      for (Route route : routes) {
        route.send(texts, warmUp, AT_ONCE);
      }
      ListMultimap<String, Double> ratios = LinkedListMultimap.create();
      for (int round = 0; round < rounds; round++) {
        Timing single =
            backlogOnly
                ? null
                : inLibrary("a document on each core", extractor, metrics, texts, count, threads);
        double backlog =
            inLibrary("backlog", extractor, metrics, texts, count, Cores.inFlight(threads))
                .perSecond();
        if (single != null) {
          ratios.put("a backlog over a document on each core", backlog / single.perSecond());
        }
        for (Route route : routes) {
          double rate = throughKafka(route, texts, count, round == rounds - 1);
          ratios.put(nameOf(route) + " over the library", rate / backlog);
        }
      }
      ratios
          .asMap()
          .forEach(
              (name, own) ->
                  System.out.printf(
                      "  median of %s: %.2f%n", name, Quantiles.median().compute(own)));
    }
  }

  private static Timing extract(Pipeline extractor, Texts texts, int count, int callers)
      throws Exception {
    return Timing.of(count, callers, i -> extractor.extract(Document.of(texts.get(i))));
  }

  private Timing inLibrary(
      String name, Pipeline extractor, WorkMetrics metrics, Texts texts, int count, int callers)
      throws Exception {
    WorkMetrics.Stage[] stages = WorkMetrics.Stage.values();
    long[] before = Arrays.stream(stages).mapToLong(metrics::nanos).toArray();
    long productsBefore = metrics.multiplyAdds();
    long runs = metrics.runs();
    long inRuns = metrics.runDocuments();
    long rest = -metrics.documentNanos();
    Timing timing = extract(extractor, texts, count, callers);
    row("library, " + name, timing, Program.peakMegabytes(ProcessHandle.current()));
    StringBuilder line = new StringBuilder("    ms a document:");
    rest += metrics.documentNanos();
    long onCores = rest;
    for (WorkMetrics.Stage stage : stages) {
      long nanos = metrics.nanos(stage) - before[stage.ordinal()];
      rest -= nanos;
      line.append(
          " %s %.1f,".formatted(stage.name().toLowerCase(Locale.ROOT), nanos / 1e6 / count));
    }
    double rate = (metrics.multiplyAdds() - productsBefore) * 1e9 / timing.elapsed();
    System.out.printf(
        "%s %s %.1f%n    %.1f documents in a model's run. Its products have %.0f%% of the bare rate.%n",
        line,
        extractor.onGpu() ? "on a core" : "other",
        (extractor.onGpu() ? onCores : rest) / 1e6 / count,
        (double) (metrics.runDocuments() - inRuns) / Math.max(1, metrics.runs() - runs),
        100 * rate / matrixRate);
    return timing;
  }

  private static String nameOf(Route route) {
    return route.partitions + (route.partitions == 1 ? " partition" : " partitions");
  }

  /** Gives the rate of a backlog. */
  private static double throughKafka(Route route, Texts texts, int count, boolean withDelays) {
    double rate = route.send(texts, count, AT_ONCE).perSecond();
    System.out.printf(
        ROW,
        nameOf(route) + ", backlog",
        "%.2f".formatted(rate),
        "",
        "",
        "",
        route.service.peakMegabytes());
    if (withDelays) {
      Timing steady = route.send(texts, (count + 1) / 2, rate / 2);
      row(nameOf(route) + ", half that load", steady, route.service.peakMegabytes());
    }
    return rate;
  }

  private static void row(String name, Timing timing, long megabytes) {
    System.out.printf(
        ROW,
        name,
        "%.2f".formatted(timing.perSecond()),
        "%.1f".formatted(timing.millis(50)),
        "%.1f".formatted(timing.millis(95)),
        "%.1f".formatted(timing.millis(99)),
        megabytes);
  }
}
