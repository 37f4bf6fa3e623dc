package io.promptrank.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.promptrank.model.runtime.WorkMetrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** A Prometheus registry that begins with the meters of the process and of its extractor. */
public final class Meters implements AutoCloseable {
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics collections = new JvmGcMetrics();

  public Meters(String application, WorkMetrics work) {
    meters.config().commonTags("application", application);
    measureWork(work);
    measureProcess();
  }

  public MeterRegistry registry() {
    return meters;
  }

  /** In Prometheus's text format. */
  public String scrape() {
    return meters.scrape();
  }

  private void measureWork(WorkMetrics metrics) {
    for (WorkMetrics.Stage stage : WorkMetrics.Stage.values()) {
      counter(
          "promptrank.stage.seconds",
          "Time of all workers, by stage",
          () -> metrics.nanos(stage) / 1e9,
          "stage",
          stage.name().toLowerCase(Locale.ROOT));
    }
    counter("promptrank.work.seconds", "Time of all workers", () -> metrics.documentNanos() / 1e9);
    counter("promptrank.decoder.batches", "Calls of the decoder", metrics::decoderBatches);
    counter("promptrank.decoder.tokens", "Tokens in those calls", metrics::decoderTokens);
  }

  private void measureProcess() {
    collections.bindTo(meters);
    new JvmMemoryMetrics().bindTo(meters);
    new JvmThreadMetrics().bindTo(meters);
    new ProcessorMetrics().bindTo(meters);
    new UptimeMetrics().bindTo(meters);
    Gauge.builder("process.resident.memory.bytes", Meters::residentBytes)
        .description("Heap, model and all else; on Linux only")
        .register(meters);
  }

  private static double residentBytes() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/self/status"))) {
      return lines
          .filter(line -> line.startsWith("VmRSS"))
          .mapToDouble(line -> 1024.0 * Long.parseLong(line.replaceAll("\\D", "")))
          .findFirst()
          .orElse(Double.NaN);
    } catch (IOException e) {
      return Double.NaN;
    }
  }

  // A meter holds its object weakly, and its function strongly.
  public void counter(String name, String meaning, DoubleSupplier total, String... tags) {
    FunctionCounter.builder(name, this, self -> total.getAsDouble())
        .description(meaning)
        .tags(tags)
        .register(meters);
  }

  public void flag(String name, String meaning, BooleanSupplier set, String... tags) {
    Gauge.builder(name, () -> set.getAsBoolean() ? 1 : 0)
        .description(meaning)
        .tags(tags)
        .register(meters);
  }

  @Override
  public void close() {
    collections.close();
    meters.close();
  }
}
